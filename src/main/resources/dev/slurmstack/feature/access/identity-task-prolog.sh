#!/bin/sh
# A job has the environment of the shell that submitted it, and must get the role of the worker that runs it.
if [ -r "$IDENTITY_TOKEN" ]; then
  echo "export AWS_CONTAINER_CREDENTIALS_FULL_URI=$IDENTITY_URL"
  echo "export AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE=$IDENTITY_TOKEN"
  if [ -z "${AWS_REGION:-}${AWS_DEFAULT_REGION:-}" ]; then
    echo "export AWS_REGION=$IDENTITY_REGION"
    echo "export AWS_DEFAULT_REGION=$IDENTITY_REGION"
  fi
elif [ "${AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE:-}" = "$IDENTITY_TOKEN" ]; then
  echo "unset AWS_CONTAINER_CREDENTIALS_FULL_URI"
  echo "unset AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE"
fi
