package dev.slurmstack.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes one key of the stack file. The reader enforces it, and the schema and the reference repeat it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Key {
    /** What the key means, with its default if that is derived. */
    String value();

    /** The key as it is written, where Java does not allow that as a name. */
    String name() default "";

    /** The default, as it would be written. Without one, a text, number or section is required. */
    String orElse() default "";

    /** The form of a text, of each text of a list, or of each key of a map. */
    Form form() default Form.ANY;

    /** Whether a Java program may give it as an output of another resource. Nothing may then be derived from it. */
    boolean late() default false;

    /** Whether a list may be written as its one item. */
    boolean orOne() default false;

    /** Whether a text runs in a folder of its own, where a path alone is a command. */
    boolean mayBePath() default false;

    InJava inJava() default InJava.SAME;

    Holds holds() default Holds.VALUE;

    /** How a key deals with other files. A path starts at the folder of the file that it stands in. */
    enum Holds {
        VALUE,
        /** A text, or a map of texts, each of which may be {@code {file: PATH}}. */
        TEXT,
        /** A list that may be {@code {file: PATH}}, or have that among its items. Each line of the file is an item. */
        LINES,
        /** A path, if it starts with a dot. */
        PATH
    }

    /** How a key differs between the stack file and a component's arguments. */
    enum InJava {
        SAME,
        /** A file must have it, and a program need not. */
        OPTIONAL,
        /** A file cannot have it. */
        ONLY
    }

    int min() default 0;

    int max() default Integer.MAX_VALUE;
}
