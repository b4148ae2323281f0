package dev.slurmstack.data;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.regex.Pattern;

/** Gives unquoted scalars their types, and keeps the text of numbers so that 1.30 and 010 are never misread. */
final class PlainScalars {
    private static final Pattern INTEGER = Pattern.compile("[-+]?(0|[1-9][0-9]{0,17})");
    private static final Pattern OCTAL = Pattern.compile("0o?[0-7]{1,10}");
    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?(0|[1-9][0-9]{0,17})(\\.[0-9]{1,17})?([eE][-+]?[0-9]{1,2})?");

    private PlainScalars() {}

    static boolean isNull(String text) {
        return text.isEmpty() || text.equals("~") || text.equals("null") || text.equals("Null") || text.equals("NULL");
    }

    static JsonNode typed(String text) {
        if (isNull(text)) {
            return NullNode.instance;
        }
        char first = text.charAt(0);
        if (first >= '0' && first <= '9' || first == '-' || first == '+') {
            return numberOrText(text);
        }
        return switch (text) {
            case "true", "True", "TRUE" -> BooleanNode.TRUE;
            case "false", "False", "FALSE" -> BooleanNode.FALSE;
            default -> TextNode.valueOf(text);
        };
    }

    static JsonNode typedForKubernetes(String text) {
        return switch (text) {
            case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON" -> BooleanNode.TRUE;
            case "n", "N", "no", "No", "NO", "off", "Off", "OFF" -> BooleanNode.FALSE;
            default -> typed(text);
        };
    }

    private static JsonNode numberOrText(String text) {
        if (INTEGER.matcher(text).matches()) {
            return Json.number(Long.parseLong(text));
        }
        if (OCTAL.matcher(text).matches()) {
            // As kubectl and Helm read a file mode such as 0555.
            return new Octal(text);
        }
        return DECIMAL.matcher(text).matches() ? new Decimal(text) : TextNode.valueOf(text);
    }

    private static final class Octal extends IntNode {
        private static final long serialVersionUID = 1L;
        private final String source;

        Octal(String source) {
            super(Integer.parseInt(source.replace("o", ""), 8));
            this.source = source;
        }

        @Override
        public String asText() {
            return source;
        }
    }

    private static final class Decimal extends DoubleNode {
        private static final long serialVersionUID = 1L;
        private final String source;

        Decimal(String source) {
            super(Double.parseDouble(source));
            this.source = source;
        }

        @Override
        public String asText() {
            return source;
        }
    }
}
