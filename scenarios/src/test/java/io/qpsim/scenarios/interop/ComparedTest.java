package io.qpsim.scenarios.interop;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.internal.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Linux is held to in {@link RxeTest} and {@link SiwTest} must also hold with both hosts simulated. */
class ComparedTest {
    @ParameterizedTest
    @ValueSource(strings = {"rxe", "siw"})
    void eachScenarioPassesInSimulation(String driver) throws IOException {
        List<Path> files = Compared.files(driver);
        StringWriter out = new StringWriter();
        PrintWriter printer = new PrintWriter(out);
        Main.run(
                printer,
                printer,
                Stream.concat(Stream.of("run"), files.stream().map(Path::toString))
                        .toArray(String[]::new));

        assertThat(out.toString().lines())
                .as("%s", out)
                .filteredOn(line -> line.startsWith("PASS "))
                .hasSameSizeAs(files)
                .isNotEmpty();
    }
}
