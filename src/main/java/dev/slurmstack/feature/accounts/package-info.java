/** Internal. Accounts, their shares and caps, and qualities of service. */
package dev.slurmstack.feature.accounts;
