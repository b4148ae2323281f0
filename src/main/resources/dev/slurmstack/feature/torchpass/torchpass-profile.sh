#!/usr/bin/env bash
# Login shells read /etc/profile.d. This covers the others, such as that of `srun --pty bash`.
set -euo pipefail
etc=${ETC_DIR:-/etc}
echo "shopt -q login_shell || . $etc/profile.d/torchpass.sh" >>"$etc/bash.bashrc"
