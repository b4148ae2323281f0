package dev.slurmstack.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Reads text as editors and shells save it: UTF-8 or UTF-16, with or without a BOM, with any line ending. */
public final class TextFiles {
    public static final int MEBIBYTE = 1 << 20;

    private TextFiles() {}

    public static String read(Path file, int mostBytes) {
        if (Files.isDirectory(file)) {
            throw new BadInput(file.toString(), 0, "is a folder, and a file is needed");
        }
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) > mostBytes) {
                throw tooLarge(file.toString(), mostBytes);
            }
            return read(file.toString(), in, mostBytes);
        } catch (NoSuchFileException e) {
            throw new BadInput(file.toString(), 0, "no such file");
        } catch (AccessDeniedException e) {
            throw new BadInput(file.toString(), 0, "permission denied");
        } catch (IOException e) {
            throw new BadInput(file.toString(), 0, "cannot be read: " + e.getMessage());
        }
    }

    public static String read(String name, InputStream in, int mostBytes) throws IOException {
        byte[] bytes = in.readNBytes(mostBytes + 1);
        if (bytes.length > mostBytes) {
            throw tooLarge(name, mostBytes);
        }
        Charset charset = charsetOf(bytes);
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            // Files that were joined with `cat` keep a BOM at the start of each part.
            String bare = (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\n\uFEFF", "\n");
            return bare.replace("\r\n", "\n").replace('\r', '\n');
        } catch (CharacterCodingException e) {
            throw new BadInput(name, 0, "is not valid " + charset + " text. Save it as UTF-8.");
        }
    }

    private static BadInput tooLarge(String name, int mostBytes) {
        return new BadInput(name, 0, "is larger than the limit of " + mostBytes / MEBIBYTE + " MiB");
    }

    /** A text file that ships in the jar, beside the class that uses it. */
    public static String resource(Class<?> owner, String name) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the file, and the folders above it. */
    public static Path write(Path file, String text) {
        return write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    public static Path write(Path file, byte[] bytes) {
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            return Files.write(file, bytes);
        } catch (IOException e) {
            throw new BadInput(file.toString(), 0, "cannot be written: " + e);
        }
    }

    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return StandardCharsets.UTF_8;
        }
        if (bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE || bytes[0] != 0 && bytes[1] == 0) {
            return StandardCharsets.UTF_16LE;
        }
        if (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF || bytes[0] == 0 && bytes[1] != 0) {
            return StandardCharsets.UTF_16BE;
        }
        return StandardCharsets.UTF_8;
    }
}
