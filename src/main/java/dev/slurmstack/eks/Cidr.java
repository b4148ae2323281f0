package dev.slurmstack.eks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.JsonValue;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.ipv4.IPv4Address;
import java.util.List;
import java.util.stream.Stream;

/** An IPv4 range, such as {@code 10.0.0.0/16}. */
public record Cidr(long first, int prefix) implements JsonValue {
    /** The ranges that the internet does not route: RFC 1918's three, and the shared one. */
    public static final List<Cidr> PRIVATE = Stream.of("10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16")
            .map(Cidr::parse)
            .toList();

    public static Cidr parse(String text) {
        var written = new IPAddressString(text);
        if (!text.matches("([0-9]{1,3}\\.){3}[0-9]{1,3}/[0-9]{1,2}") || !written.isIPv4()) {
            throw new BadInput(
                    "\"" + text + "\" is not an IPv4 range. Write it as 203.0.113.0/24, or with /32 for one address.");
        }
        IPv4Address address = written.getAddress().toIPv4();
        var cidr = new Cidr(address.toPrefixBlock().longValue(), address.getNetworkPrefixLength());
        if (cidr.first != address.longValue()) {
            throw new BadInput(text + " does not start its range. Did you mean " + cidr + "?");
        }
        return cidr;
    }

    public long size() {
        return 1L << (32 - prefix);
    }

    /** One of the 2^bits equal parts of this range. */
    public Cidr part(int bits, int index) {
        return new Cidr(first + index * (size() >> bits), prefix + bits);
    }

    public boolean contains(Cidr other) {
        return first <= other.first && other.first + other.size() <= first + size();
    }

    public boolean isPrivate() {
        return PRIVATE.stream().anyMatch(block -> block.contains(this));
    }

    public boolean overlaps(Cidr other) {
        return contains(other) || other.contains(this);
    }

    @Override
    public JsonNode toJson() {
        return TextNode.valueOf(toString());
    }

    @Override
    public String toString() {
        return new IPv4Address((int) first).toCanonicalString() + "/" + prefix;
    }
}
