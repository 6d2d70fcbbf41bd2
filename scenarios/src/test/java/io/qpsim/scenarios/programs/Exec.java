package io.qpsim.scenarios.programs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.internal.cli.Invocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One run of {@code qpsim exec --json}. */
record Exec(int status, JsonNode json, String shown) {
    static Exec on(String transport, Object... arguments) {
        Invocation run =
                Invocation.of(Stream.concat(Stream.of("exec", "--json", "--transport", transport), Stream.of(arguments))
                        .toArray());
        assertThat(run.status()).as(run.err()).isLessThan(2);
        try {
            return new Exec(run.status(), run.json(), run.err());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A case of one of our test programs, as the server and as its client. */
    static Exec pair(String transport, Path program, String name, Object... flags) {
        return on(
                transport,
                Stream.concat(Stream.of(flags), Stream.of(program + " " + name, program + " " + name + " host1"))
                        .toArray());
    }

    /** Each as its host and its kind. */
    List<String> findings() {
        List<String> all = new ArrayList<>();
        json.get("findings")
                .forEach(finding -> all.add(
                        finding.get("host").asText() + " " + finding.get("kind").asText()));
        return all;
    }

    Exec passes() {
        assertThat(status)
                .as(
                        "%s%n%s",
                        json.has("failures") ? json.get("failures") : json.get("failure"),
                        shown.substring(Math.max(0, shown.length() - 1500)))
                .isZero();
        return this;
    }

    /** The kind and the message. */
    String failure() {
        assertThat(status).as(shown).isOne();
        return json.at("/failure/kind").asText() + ": "
                + json.at("/failure/message").asText();
    }

    /** By the order of their starts, from 0. */
    String output(int program) {
        return json.at("/programs/" + program + "/output").asText();
    }

    long packets() {
        return json.get("packets").asLong();
    }
}
