#!/bin/sh
# Runs a compiler, but refuses what an old MinGW would.
case "$*" in *sanitize=address* | *auto-var-init*) exit 1 ;; esac
exec "$@"
