package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two runs in one process share no object, so an identity that reaches an output makes them differ. */
class EqualOutputsTest {
    @TempDir
    Path folder;

    @Test
    void theBundledScenariosGiveTheSameOutputsAgainAndNoneShowsAJavaObject() throws IOException {
        Invocation first = runAll(folder.resolve("first"));
        Invocation second = runAll(folder.resolve("second"));

        assertThat(first.status()).as(first.err()).isEqualTo(1);
        assertThat(first.out()).contains("post BindWindow", "replay it with");
        assertThat(first.out().lines()).noneMatch(Fixtures::showsJavaObject);
        assertThat(second.out().equals(first.out()))
                .as("the traces and results are equal")
                .isTrue();
        for (String output : List.of("junit", "metrics", "report")) {
            assertThat(folder.resolve("second").resolve(output))
                    .hasSameBinaryContentAs(folder.resolve("first").resolve(output));
        }
    }

    private static Invocation runAll(Path outputs) throws IOException {
        Files.createDirectory(outputs);
        List<Object> words = new ArrayList<>(List.of("run", "--trace"));
        Stream.of("conformance/verbs/window-of-type-2.yaml", "examples", "mistakes")
                .forEach(name -> words.add(Fixtures.ROOT.resolve("scenarios").resolve(name)));
        Stream.of("junit", "metrics", "report").forEach(name -> words.add("--" + name + "=" + outputs.resolve(name)));
        return Invocation.of(words.toArray());
    }
}
