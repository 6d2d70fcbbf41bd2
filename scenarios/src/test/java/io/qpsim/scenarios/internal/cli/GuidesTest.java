package io.qpsim.scenarios.internal.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Does what the tutorial and the page on extending tell their readers to do. */
class GuidesTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\\n(.*?)^```");
    private static final Pattern COMMAND =
            Pattern.compile("\\$ qpsim (.*)\\n((?:(?!\\$ ).*\\n)*)(?:\\$ echo \\$\\?\\n(\\d+)\\n)?");

    @TempDir
    Path folder;

    @Test
    void theTutorialGoesAsItSays() throws IOException {
        Path scenario = folder.resolve("first.yaml");
        for (MatchResult block : BLOCK.matcher(page("tutorial")).results().toList()) {
            String text = block.group(2);
            switch (block.group(1)) {
                case "console" -> {
                    assertThat(COMMAND.matcher(text).replaceAll("")).isEmpty();
                    COMMAND.matcher(text).results().forEach(this::run);
                }
                case "yaml" -> assertThat(Files.readString(scenario)).contains(text);
                case "diff" -> {
                    String before = Files.readString(scenario);
                    assertThat(before).containsOnlyOnce(side(text, "+"));
                    Files.writeString(scenario, before.replace(side(text, "+"), side(text, "-")));
                }
                default -> fail("a block of " + block.group(1) + " would go unchecked");
            }
        }
        assertThat(folder.resolve("first.html")).content().startsWith("<!DOCTYPE html>");
    }

    @Test
    void theExampleProfileChangesItsCause() throws IOException {
        String profile = BLOCK.matcher(page("extending"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(2);
        Path config = Files.writeString(folder.resolve("acme.conf"), profile);
        assertThat(Invocation.of("run", Fixtures.example("hello"), "--config", config, "--profile", "acme")
                        .status())
                .isZero();
        assertThat(Invocation.of("run", Fixtures.example("bad-write"), "--config", config, "--profile", "acme")
                        .out())
                .contains("terminate_sent: 0/1/01");
    }

    @Test
    void theClassesAndMembersToExtendExist() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String module : List.of("config", "streams", "actors", "scenarios")) {
            try (Stream<Path> files = Files.walk(Fixtures.ROOT.resolve(module + "/src"))) {
                files.forEach(sources::add);
            }
        }
        Map<String, List<Path>> byName =
                sources.stream().collect(groupingBy(file -> file.getFileName().toString()));
        assertThat(Pattern.compile("`([A-Z]\\w+)\\.?(\\w*)`")
                        .matcher(page("extending"))
                        .results())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(byName.get(name.group(1) + ".java"))
                        .as(name.group())
                        .anySatisfy(file -> assertThat(file).content().containsPattern("\\b" + name.group(2) + "\\b")));
    }

    /** A command succeeds unless the page shows another status. */
    private void run(MatchResult command) {
        // A process cannot change its working directory, so the files are given their folder.
        Invocation run = Invocation.of(Stream.of(command.group(1).split(" "))
                .map(word -> word.matches("(first|found).*") ? folder.resolve(word) : word)
                .toArray());
        String quoted = command.group(2)
                .lines()
                .map(line ->
                        line.equals("...") ? "(?:.*\\n)*?" : Pattern.quote(line).replace("...", "\\E.*\\Q") + "\\n")
                .collect(joining());
        assertThat(run.out().replace(folder + "/", "")).as(command.group(1)).matches(quoted);
        assertThat(run.status())
                .as(command.group(1))
                .isEqualTo(command.group(3) == null ? 0 : Integer.parseInt(command.group(3)));
    }

    /** A diff's text without the lines that have this mark. */
    private static String side(String diff, String without) {
        return diff.lines()
                .filter(line -> !line.startsWith(without))
                .map(line -> line.substring(1) + "\n")
                .collect(joining());
    }

    private static String page(String name) throws IOException {
        return Files.readString(Fixtures.ROOT.resolve("docs/" + name + ".md"));
    }
}
