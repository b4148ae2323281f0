#!/bin/sh
# Dumps the accounting database: with "daily" for ever, and with "final" once, as the server is about to stop.
folder=${DUMP_DIR:-/backup}
export MYSQL_PWD="$MARIADB_PASSWORD"

dump() {
  name=$folder/$CLUSTER-$(date -u +%Y%m%dT%H%M%SZ)-$1.sql
  # A dump has its name only once it is whole, and old ones go only after that.
  { mariadb-dump --host=127.0.0.1 --user="$MARIADB_USER" --single-transaction --add-drop-database --databases "$MARIADB_DATABASE" ||
    touch "$name.failed"; } | gzip >"$name.part" && [ ! -e "$name.failed" ] && mv "$name.part" "$name.gz" &&
    find "$folder" -maxdepth 1 -name "$CLUSTER-????????T??????Z-*.sql.*" -mmin "+$((KEEP_DAYS * 1440))" -delete &&
    echo "Wrote $name.gz"
  status=$?
  rm -f "$name.part" "$name.failed"
  return $status
}

if [ "$1" = final ]; then
  dump final
  exit
fi
trap exit TERM
while :; do
  [ -n "$(find "$folder" -maxdepth 1 -name "$CLUSTER-????????T??????Z-*.sql.gz" -mmin -1440)" ] || dump daily
  sleep 60 &
  wait
done
