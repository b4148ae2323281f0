package dev.slurmstack.feature.users;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A line of authorized_keys. sshd skips one that it cannot decode, and says nothing. */
final class SshKey {
    private static final Pattern KEY = Pattern.compile("(?:^| )((?:ssh|ecdsa|sk)-\\S+) ([A-Za-z0-9+/=]+)(?=\\s|$)");

    /** By type, the fields that follow its name in the key's bytes. */
    private static final Map<String, Integer> FIELDS = Map.of(
            "ssh-ed25519", 1,
            "ssh-rsa", 2,
            "ssh-dss", 4,
            "ecdsa-sha2-nistp256", 2,
            "ecdsa-sha2-nistp384", 2,
            "ecdsa-sha2-nistp521", 2,
            "sk-ssh-ed25519@openssh.com", 2,
            "sk-ecdsa-sha2-nistp256@openssh.com", 3);

    private static final int ED25519_BYTES = 32;
    private static final int LEAST_RSA_BITS = 1024;
    private static final String DAMAGED = "is cut short or damaged";

    private SshKey() {}

    static Optional<String> fault(String line) {
        return KEY.matcher(line).results().findFirst().flatMap(key -> fault(key.group(1), key.group(2)));
    }

    private static Optional<String> fault(String type, String encoded) {
        List<byte[]> fields = fields(encoded);
        if (type.contains("-cert-")) {
            return Optional.of("is a certificate, and authorized_keys takes only keys");
        } else if (fields.isEmpty()) {
            return Optional.of(DAMAGED);
        }
        String inside = new String(fields.get(0), StandardCharsets.UTF_8);
        if (!inside.equals(type)) {
            return Optional.of(
                    FIELDS.containsKey(inside)
                            ? "is marked " + type + " and holds a key of the type " + inside
                            : DAMAGED);
        } else if (FIELDS.containsKey(type) && fields.size() != FIELDS.get(type) + 1
                || type.matches("(sk-)?ssh-ed25519(@.*)?") && fields.get(1).length != ED25519_BYTES) {
            return Optional.of(DAMAGED);
        } else if (type.equals("ssh-dss")
                || type.equals("ssh-rsa") && new BigInteger(1, fields.get(2)).bitLength() < LEAST_RSA_BITS) {
            return Optional.of("is of a kind that OpenSSH refuses as too weak");
        }
        return Optional.empty();
    }

    /** Each has its length before it. None, if the bytes do not come out even. */
    private static List<byte[]> fields(String encoded) {
        if (encoded.length() % 4 != 0 || !encoded.matches("[^=]*={0,2}")) {
            return List.of();
        }
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(encoded));
        List<byte[]> fields = new ArrayList<>();
        while (bytes.hasRemaining()) {
            int length = bytes.remaining() < Integer.BYTES ? -1 : bytes.getInt();
            if (length < 0 || length > bytes.remaining()) {
                return List.of();
            }
            var field = new byte[length];
            bytes.get(field);
            fields.add(field);
        }
        return fields;
    }
}
