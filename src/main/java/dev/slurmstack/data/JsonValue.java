package dev.slurmstack.data;

import com.fasterxml.jackson.databind.JsonNode;

/** A value that has a form in a Kubernetes object or in chart values. */
public interface JsonValue {
    JsonNode toJson();
}
