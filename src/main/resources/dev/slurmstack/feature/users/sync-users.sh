#!/usr/bin/env bash
# Puts the stack's users into /etc, and keeps doing so as their table changes.
set -uo pipefail
shopt -s nullglob
table=${USERS_DIR:-/opt/slurmstack/users}
etc=${ETC_DIR:-/etc}
applied=$etc/slurmstack-users

# Takes out the lines that we added last time and adds today's. Every other line stays, whoever wrote it.
merge() {
  local file=$1 clash
  touch "$applied/$file"
  cp -p "$etc/$file" "$etc/$file.new" || return 1
  grep -vFf <(cut -d: -f1 "$applied/$file" | sed 's/.*/:&:&:/') < <(sed -E 's/^([^:]*):/:\1:&/' "$etc/$file") |
    sed -E 's/^:[^:]*://' >"$etc/$file.new"
  cat "$table/$file" >>"$etc/$file.new"
  clash=$(cut -d: -f1 "$etc/$file.new" | sort | uniq -d)
  if [ -z "$clash" ] && [ "$file" != shadow ]; then
    clash=$(cut -d: -f3 "$etc/$file.new" | sort | uniq -d | grep -xFf <(cut -d: -f3 "$table/$file"))
  fi
  if [ -n "$clash" ]; then
    echo "The image's /etc/$file already has ${clash//$'\n'/, }. Choose another name or id in the stack file." >&2
    rm "$etc/$file.new"
    return 1
  fi
  mv "$etc/$file.new" "$etc/$file" && cat "$table/$file" >"$applied/$file"
}

make_homes() {
  local uid gid home
  while IFS=: read -r _ _ uid gid _ home _; do
    [ ! -e "$home" ] || continue
    # A share that squashes root must not keep everyone else from logging in.
    if ! { mkdir -p "$home" && cp -RT "$etc/skel" "$home" && chmod 750 "$home" && chown -R "$uid:$gid" "$home"; }; then
      echo "Could not make the home $home for uid $uid. Make it on the file server." >&2
    fi
  done <"$table/passwd"
}

# Copied, because sshd distrusts a key in a folder that others may write to.
copy_keys() {
  local file keys=$etc/ssh/authorized_keys.d
  mkdir -p "$keys"
  for file in "$keys"/*; do [ -e "$table/keys.${file##*/}" ] || rm "$file"; done
  for file in "$table"/keys.*; do install -m 644 "$file" "$keys/${file##*/keys.}"; done
}

apply() {
  local digest
  digest=$(cat "$table/digest" 2>/dev/null)
  mkdir -p "$applied" && merge group && merge passwd && merge shadow || return 1
  if [ "$MAKE_HOMES" = true ]; then make_homes && copy_keys; fi
  cat "$table/profile" >"$etc/profile.d/slurm-account.sh" 2>/dev/null || true
  echo "$digest" >"$applied/digest"
}

fingerprint() {
  cksum "$table"/*
}

seen=$(fingerprint)
apply || exit 1
while sleep "${POLL_SECONDS:-5}" && [ -d "$table" ]; do
  now=$(fingerprint)
  if [ "$now" != "$seen" ] && apply; then seen=$now; fi
done &
