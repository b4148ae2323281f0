/** Internal. The people who submit jobs: local users, their groups, and a directory. */
package dev.slurmstack.feature.users;
