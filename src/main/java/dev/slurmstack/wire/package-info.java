/** Internal. Pulumi's plugin protocol, for the policy pack and for the stand-ins of a rehearsal. */
package dev.slurmstack.wire;
