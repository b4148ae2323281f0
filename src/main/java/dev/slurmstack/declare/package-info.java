/** Internal. Resources as plain data, declared once for the engine, the rules, {@code render} and {@code diff} alike. */
package dev.slurmstack.declare;
