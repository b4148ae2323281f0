/** The components that the library offers. {@code docs/java.md} shows how they fit together. */
package dev.slurmstack.components;
