package io.qpsim.scenarios.programs;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** rdma-core's own tests, beside what {@code linux-peer/pyverbs} got from Linux's rxe. */
@Tag("outside")
class PyverbsTest {
    private static final Path SUITE = Path.of("/usr/share/doc/rdma-core/tests");
    private static final Pattern RESULT =
            Pattern.compile("(?ms)^test\\w+ \\(tests\\.([\\w.]+)\\).*?\\.\\.\\. .*?\\b(ok$|skipped|FAIL$|ERROR$)");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"roce", "ib"})
    void noneFailsAndMostThatPassOnRxePass(String transport) throws IOException {
        Fixtures.requireExec();
        Fixtures.requireFile(SUITE.resolve("run_tests.py"));
        Map<String, String> results = RESULT.matcher(Exec.on(
                                transport,
                                "sh -c 'cd " + unpack() + " && PATH=$PWD:$PATH /usr/bin/python3 run_tests.py -v'")
                        .passes()
                        .output(0))
                .results()
                .collect(toMap(test -> test.group(1), test -> test.group(2), (first, again) -> first));
        List<String> passOnRxe = Files.readAllLines(Fixtures.ROOT.resolve("linux-peer/rxe-pyverbs.tsv")).stream()
                .filter(line -> line.endsWith("\tok"))
                .map(line -> line.replace("\tok", ""))
                .toList();
        assertThat(results.keySet()).containsAll(passOnRxe);
        assertThat(passOnRxe.stream()
                        .filter(test -> results.get(test).equals("ok"))
                        .count())
                .isGreaterThanOrEqualTo((passOnRxe.size() * 8L + 9) / 10);
    }

    /** Leaves out the tests of one vendor's adapters. */
    private Path unpack() throws IOException {
        Path tests = Files.createDirectory(folder.resolve("tests"));
        try (Stream<Path> files = Files.list(SUITE)) {
            for (Path file : files.filter(any -> !any.getFileName().toString().matches("test_(mlx5|efa|cuda).*"))
                    .toList()) {
                String name = file.getFileName().toString();
                try (InputStream in = name.endsWith(".gz")
                        ? new GZIPInputStream(Files.newInputStream(file))
                        : Files.newInputStream(file)) {
                    Files.copy(in, tests.resolve(name.replace(".gz", "")));
                }
            }
        }
        // The suite asks ip for its address, and a simulated host has no netlink.
        Files.setPosixFilePermissions(
                Files.writeString(tests.resolve("ip"), """
                #!/bin/sh
                echo '[{"address": "02:00:0a:00:00:01", "addr_info": [{"local": "10.0.0.1"}]}]'
                """), PosixFilePermissions.fromString("rwx------"));
        return tests;
    }
}
