#!/bin/sh
# Make PostgreSQL's password on the first start, and then run the given command.
set -eu
if [ ! -s "$POSTGRES_PASSWORD_FILE" ]; then
    head -c 33 /dev/urandom | base64 >"$POSTGRES_PASSWORD_FILE"
    # The site runs as another user. No third container has this volume.
    chmod 644 "$POSTGRES_PASSWORD_FILE"
fi
exec "$@"
