package dev.slurmstack.spec;

import dev.slurmstack.data.Late;
import java.util.Optional;

/** The forms that a text in the stack file may need to have. */
public enum Form {
    ANY("(?s).*", ""),
    NAME(
            "[a-z]([a-z0-9-]{0,28}[a-z0-9])?",
            "Use at most 30 lower-case letters, digits and '-', starting with a letter."),
    NAMESPACE("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?", "Use at most 63 lower-case letters, digits and '-'."),
    OBJECT("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?", "Use lower-case letters, digits, '-' and '.'."),
    LINE("[^\\x00-\\x1f]+", "Write one line of text."),
    PATH(
            "(/[A-Za-z0-9_@+-][A-Za-z0-9_.@+-]*|/\\.[A-Za-z0-9_][A-Za-z0-9_.@+-]*)+",
            "Write an absolute path such as /data, with no space and no '/' at its end."),
    REGION("[a-z]{2,4}(-[a-z]+)+-[0-9]", "Write a region such as us-east-1."),
    ZONE("[a-z]{2,4}(-[a-z]+)+-[0-9][a-g]", "Write an availability zone such as us-east-1a."),
    VERSION("1\\.(29|[3-9][0-9])", "Write a minor version from 1.29 on, such as \"1.35\"."),
    WORD("[A-Za-z0-9_][A-Za-z0-9_.-]{0,62}", "Use letters, digits, '_', '-' and '.'."),
    SQL_NAME("[A-Za-z][A-Za-z0-9_]{0,62}", "Use letters, digits and '_', starting with a letter."),
    USER(
            "[a-z_][a-z0-9_.-]{0,31}",
            "Use at most 32 lower-case letters, digits, '_', '-' and '.', starting with a letter."),
    HOST("[A-Za-z0-9]([A-Za-z0-9.-]{0,251}[A-Za-z0-9])?", "Write a DNS name or an IPv4 address, with no port."),
    IMAGE(
            "[a-z0-9][A-Za-z0-9._:/-]*(@sha256:[0-9a-f]{64})?",
            "Write an image such as registry.example.com/slurmd:26.05.1."),
    REGISTRY(
            "(localhost|[a-z0-9-]+(\\.[a-z0-9-]+){1,20}|[a-z0-9-]+(?=:))(:[0-9]{1,5})?(/[a-z0-9]([a-z0-9._-]*[a-z0-9])?){0,20}",
            "Write a host such as registry.example.com or registry.example.com:5000/mirror, in lower case, with no https:// and no '/' at its end."),
    OPTION("--[a-z][a-z-]*(=[^\\x00-\\x1f]+)?", "Write a long option as one item, such as --qos=normal."),
    URL("https?://[^\\s/@]+(/\\S*)?", "Write an http or https URL, with no password in it."),
    SHA256("[0-9a-fA-F]{64}", "Write the 64 hexadecimal digits that sha256sum prints."),
    SSH_KEY(
            "([^\\n\\r]* )?(ssh|ecdsa|sk)-\\S+ [A-Za-z0-9+/=]+( [^\\n\\r]*)?\\n?",
            "Paste the line of a public key, such as the one in id_ed25519.pub."),
    TIME(
            "UNLIMITED|INFINITE|([0-9]{1,4}-)?[0-9]{1,6}(:[0-9]{1,2}){0,2}",
            "Write minutes, hours:minutes:seconds, days-hours or UNLIMITED."),
    SETTING("[A-Za-z][A-Za-z0-9]*", "Write the name of a setting, such as MaxArraySize."),
    VALUES_PATH(
            "|[A-Za-z0-9_-]+(\\.[A-Za-z0-9_-]+){0,20}",
            "Write a dotted path such as controller.pod, or \"\" for the top level."),
    SWITCH("[A-Za-z0-9][A-Za-z0-9_-]{0,62}", "Use at most 63 letters, digits, '_' and '-'."),
    PRINCIPAL(
            "arn:aws[a-z-]*:iam::[0-9]{12}:(role|user)/[A-Za-z0-9_+=,.@/-]{1,512}",
            "Write the ARN of an IAM role or user, such as arn:aws:iam::111122223333:role/platform."),
    POLICY(
            "arn:aws[a-z-]*:iam::([0-9]{12}|aws):policy/[A-Za-z0-9_+=,.@/-]{1,512}",
            "Write the ARN of an IAM policy, such as arn:aws:iam::111122223333:policy/training."),
    BUCKET(
            "(s3://)?[a-z0-9][a-z0-9.-]{1,61}[a-z0-9](/[A-Za-z0-9_.=@+/-]{0,200})?",
            "Write a bucket such as my-data, or a folder such as my-data/team, with no arn: and no '*'."),
    FILE_SYSTEM("fs-[0-9a-f]{8,40}", "Write an id such as fs-0123456789abcdef0."),
    SECURITY_GROUP("sg-[0-9a-f]{8,17}", "Write an id such as sg-0123456789abcdef0."),
    NETWORK(
            "([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?/)?[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(@[a-z0-9]([a-z0-9-]{0,13}[a-z0-9])?)?",
            "Write one network, such as roce, fabric/roce or roce@net1."),
    TAG(
            "(?![Aa][Ww][Ss]:)[A-Za-z0-9 _.:/=+@-]{1,128}",
            "Use at most 128 letters, digits, spaces and _.:/=+@-, not starting with aws:."),
    VPC("vpc-[0-9a-f]{8,17}", "Write an id such as vpc-0123456789abcdef0."),
    SUBNET("subnet-[0-9a-f]{8,17}", "Write an id such as subnet-0123456789abcdef0."),
    RESERVATION("cr-[0-9a-f]{8,17}", "Write an id such as cr-0123456789abcdef0."),
    AMI_RELEASE("1\\.[0-9]+\\.[0-9]+-[0-9]{8}", "Write a release of the EKS AMI, such as 1.35.0-20260801."),
    ADDON_VERSION(
            "v[0-9]+\\.[0-9]+\\.[0-9]+-eksbuild\\.[0-9]+",
            "Write a version of the add-on, such as v1.20.4-eksbuild.2."),
    DATABASE_CLASS("db\\.[a-z0-9-]+\\.[a-z0-9]+", "Write an RDS class such as db.m7g.large."),
    OPERATOR("Exists|Equal", "Use Exists or Equal."),
    EFFECT("NoSchedule|PreferNoSchedule|NoExecute", "Use NoSchedule, PreferNoSchedule or NoExecute."),
    RESOURCE(
            "cpu|memory|pods|ephemeral-storage|hugepages-[0-9]+[MG]i|[a-z0-9.-]+/[A-Za-z0-9_.-]+",
            "Use cpu, memory, pods, ephemeral-storage, hugepages-2Mi or a name such as nvidia.com/gpu.");

    private final String pattern;
    private final String advice;

    Form(String pattern, String advice) {
        this.pattern = pattern;
        this.advice = advice;
    }

    public String pattern() {
        return pattern;
    }

    /** What the pattern lets through of an address: a label that is empty or badly ended, or numbers that are no IPv4 address. */
    private static boolean isNoHost(String text) {
        return text.matches(".*(\\.[.-]|-\\.).*")
                || text.matches("[0-9.]+") && !text.matches("((25[0-5]|2[0-4][0-9]|[01]?[0-9]?[0-9])(\\.|$)){4}");
    }

    Optional<String> fault(String text) {
        // The length keeps a pattern with a repeated group from overflowing the stack.
        return Late.in(text)
                        || (this == ANY || text.length() <= (this == PATH ? 1024 : 16_384))
                                && text.matches(pattern)
                                && !(this == HOST && isNoHost(text))
                ? Optional.empty()
                : Optional.of(shown(text) + " is not allowed here. " + advice);
    }

    /** A private key or a password may have been pasted by mistake, and must not reach a log. */
    private String shown(String text) {
        return this == SSH_KEY || this == URL
                ? "this"
                : "\"" + text.substring(0, Math.min(text.length(), 200)).replace("\n", "\\n") + "\"";
    }
}
