package io.qpsim.scenarios.internal.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object, member by member. */
final class Json {
    /** Escapes keep C1 controls and line separators from acting on a terminal. */
    private static final JsonFactory FACTORY =
            new JsonFactoryBuilder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private interface Write {
        void run() throws IOException;
    }

    private final JsonGenerator out;

    Json(Writer writer) {
        try {
            out = FACTORY.createGenerator(writer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        write(out::writeStartObject);
    }

    static String of(Consumer<Json> members) {
        StringWriter text = new StringWriter();
        Json json = new Json(text);
        members.accept(json);
        json.end();
        return text.toString();
    }

    /** What is no number, truth value or null goes as its text. */
    void put(String name, @Nullable Object value) {
        boolean isText = value != null && !(value instanceof Number) && !(value instanceof Boolean);
        write(() -> out.writeObjectField(name, isText ? String.valueOf(value) : value));
    }

    void texts(String name, List<String> texts) {
        startList(name);
        texts.forEach(text -> write(() -> out.writeString(text)));
        endList();
    }

    void object(String name, Runnable members) {
        write(() -> out.writeFieldName(name));
        item(members);
    }

    <T> void objects(String name, Iterable<T> items, Consumer<T> members) {
        startList(name);
        items.forEach(item -> item(() -> members.accept(item)));
        endList();
    }

    void startList(String name) {
        write(() -> out.writeArrayFieldStart(name));
    }

    void item(Runnable members) {
        write(out::writeStartObject);
        members.run();
        write(out::writeEndObject);
    }

    void endList() {
        write(out::writeEndArray);
    }

    /** The writer stays open. */
    void end() {
        write(out::writeEndObject);
        write(out::flush);
    }

    private static void write(Write write) {
        try {
            write.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
