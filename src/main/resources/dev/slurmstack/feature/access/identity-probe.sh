#!/bin/sh
# Asks for credentials as an AWS SDK would, and prints none of them. The worker's image has Python and no curl.
if [ -n "${AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE:-}" ]; then
  python3 -c '
import json, os, urllib.request
try:
    token = open(os.environ["AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE"]).read().strip()
    asked = urllib.request.Request(os.environ["AWS_CONTAINER_CREDENTIALS_FULL_URI"], headers={"Authorization": token})
    answer = json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(asked, timeout=10))
    print("credentials=" + ("yes" if answer.get("AccessKeyId") else "the answer has no key"))
except (OSError, KeyError, ValueError) as error:
    print("credentials=" + str(error))
'
fi
