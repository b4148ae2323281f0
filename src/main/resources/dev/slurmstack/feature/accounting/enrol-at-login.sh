#!/bin/sh
# Slurm refuses the jobs of a user who has no association. The keeper sees to the stack file's users; this has PAM
# give one to anybody else who logs in, from a directory or from the image.
etc=${ETC_DIR:-/etc}
cat >"$etc/slurmstack-enrol" <<'HOOK'
#!/bin/sh
PATH=$PATH:/usr/local/bin:/usr/bin:/bin
[ "$PAM_TYPE" = open_session ] || exit 0
cut -d: -f1 "${0%/*}/slurmstack-users/passwd" 2>/dev/null | grep -qxF -- "$PAM_USER" && exit 0
case $PAM_USER in *[!A-Za-z0-9_.@-]*) exit 0 ;; esac
known=$(timeout 10 sacctmgr --noheader --parsable2 show associations where user="$PAM_USER" format=Account) || exit 0
[ -n "$known" ] || timeout 10 sacctmgr --immediate add user name="$PAM_USER" account=unassigned
HOOK
chmod 755 "$etc/slurmstack-enrol"
for service in sshd su runuser; do
  [ ! -e "$etc/pam.d/$service" ] || echo "session optional pam_exec.so quiet seteuid $etc/slurmstack-enrol" >>"$etc/pam.d/$service"
done
exit 0
