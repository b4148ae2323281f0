# shellcheck shell=bash
# Follows wait-for-slurm.sh. Gives each USER=ACCOUNT of ACCOUNTS its place in the database, and removes nothing.
associate() {
  local user=$1 account=$2
  if [ -z "$(sacctmgr --noheader --parsable2 show account "$account")" ]; then sacctmgr --immediate add account "$account"; fi
  if [ -z "$(sacctmgr --noheader --parsable2 show association where user="$user" account="$account")" ]; then
    sacctmgr --immediate add user "$user" account="$account"
  fi
  if [ "$(sacctmgr --noheader --parsable2 show user "$user" format=DefaultAccount)" != "$account" ]; then
    sacctmgr --immediate modify user where name="$user" set DefaultAccount="$account"
  fi
  [ "$(sacctmgr --noheader --parsable2 show user "$user" format=DefaultAccount)" = "$account" ]
}

for pair in $ACCOUNTS; do
  until associate "${pair%=*}" "${pair#*=}"; do
    if ((SECONDS >= WAIT_SECONDS + 120)); then
      echo "The accounting database did not take $pair. Look at: kubectl --namespace $NAMESPACE logs slurm-accounting-0"
      exit 1
    fi
    sleep "${POLL_SECONDS:-10}"
  done
done
