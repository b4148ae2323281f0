package dev.slurmstack.spec;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One key of a record of the stack file. */
record Field(String name, Type type, Key key) {
    /** The JDK parses a record's annotations anew at each call, and a file asks once for each of its keys. */
    private static final ClassValue<List<Field>> BY_RECORD = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> record) {
            return read(record);
        }
    };

    /** The record's keys, with those of its inline parts. */
    static List<Field> of(Class<?> record) {
        return BY_RECORD.get(record);
    }

    private static List<Field> read(Class<?> record) {
        if (record == Sections.class) {
            return Sections.all(Section.class)
                    .flatMap(section -> of(section.keys()).stream())
                    .toList();
        }
        return Arrays.stream(record.getRecordComponents())
                .flatMap(component -> component.isAnnotationPresent(Inline.class)
                        ? of(component.getType()).stream()
                        : Stream.of(of(component)))
                .toList();
    }

    boolean isInFile() {
        return key.inJava() != Key.InJava.ONLY;
    }

    static Field of(RecordComponent component) {
        Key key = component.getAnnotation(Key.class);
        return new Field(key.name().isEmpty() ? component.getName() : key.name(), component.getGenericType(), key);
    }

    static Class<?> raw(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    /** What an {@code Optional}, a list or a map holds. */
    static Type element(Type type) {
        Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
        return arguments[arguments.length - 1];
    }

    /** An enum constant as it is written: ON_DEMAND is onDemand. */
    static String word(Object constant) {
        return Pattern.compile("_(.)")
                .matcher(((Enum<?>) constant).name().toLowerCase(Locale.ROOT))
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
    }

    boolean isRequired() {
        return key.orElse().isEmpty() && !(type instanceof ParameterizedType) && type != boolean.class;
    }

    /** Its class, whether or not it is optional. */
    Class<?> held() {
        return raw(raw(type) == Optional.class ? element(type) : type);
    }

    /** A key of the section or of the map that it holds. */
    Optional<Field> child(String childName) {
        if (held() == Map.class) {
            return Optional.of(new Field(childName, element(type), key));
        }
        return Binder.isSection(type) ? find(held(), childName) : Optional.empty();
    }

    static Optional<Field> find(Class<?> record, String wanted) {
        return of(record).stream().filter(field -> field.name().equals(wanted)).findFirst();
    }
}
