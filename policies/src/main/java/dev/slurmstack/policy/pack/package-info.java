/** Internal. The rules as a Pulumi policy pack: a gRPC analyzer, since Pulumi has no policy SDK for Java. */
package dev.slurmstack.policy.pack;
