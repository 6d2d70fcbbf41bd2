package io.qpsim.scenarios.internal.run;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Rule;
import io.qpsim.codes.Transport;
import io.qpsim.config.internal.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every rule is claimed by a scenario's {@code covers} or a unit test's tag, and each scenario's run satisfies the
 * {@link Witness} of each rule that it claims. {@code -Dqpsim.coverage.seed=N} runs them all under another seed.
 */
class CoverageTest {
    /** The rules that refuse something. */
    private static final List<String> REFUSALS = words("""
            MPA-2 MPA-3 MPA-4 MPA-12 MPA-23 MPA-24 MPA2-1 MPA2-3 MPA2-7 MPA2-13
            DDP-1 DDP-12 DDP-13 DDP-14 DDP-15 DDP-16 DDP-17 DDP-18
            RDMAP-1 RDMAP-3 RDMAP-6 RDMAP-9 RDMAP-11 RDMAP-12 RDMAP-13 EXT-2 EXT-3 EXT-4 EXT-8
            PKT-3 PKT-4 PKT-5 REQ-7 REQ-9 REQ-10 REQ-11 REQ-14 RSP-1 RSP-4 RSP-5 RSP-6 RSP-7 RSP-8 RSP-12
            UNR-2 UNR-3 QP-2 QP-4 XRC-3 XRC-4
            """);

    /**
     * The causes of RFC 6580 and RFC 6581, less four: no profile has a fault for 0/1/FF, 0/2/08 or 1/3, and 2/0/04
     * closes TCP before a Terminate may be sent.
     */
    private static final List<String> CAUSES = words("""
            0/0/00 0/1/00 0/1/01 0/1/02 0/1/03 0/1/04 0/1/09 0/2/05 0/2/06 0/2/07 0/2/09 0/2/FF
            1/0/00 1/1/00 1/1/01 1/1/02 1/1/03 1/1/04 1/2/01 1/2/02 1/2/03 1/2/04 1/2/05 1/2/06
            2/0/01 2/0/02 2/0/03 2/0/05 2/0/06 2/0/07
            """);

    private static final Pattern TAG = Pattern.compile("^\\s*@Tag\\(\"([^\"]+)\"\\)", Pattern.MULTILINE);

    private static final Map<String, Witness> WITNESSES = witnesses();

    /** Each run is made when a claim first needs it, and serves all the others. */
    private static final IdentityHashMap<Scenario, Transcript> RUNS = new IdentityHashMap<>();

    @AfterAll
    static void forgetRuns() {
        RUNS.clear();
    }

    @Test
    void everyRuleAndRaceHasAScenarioOrAUnitTest() throws IOException {
        Set<String> covered = tagsOfUnitTests();
        Suite.SCENARIOS.forEach(scenario -> covered.addAll(scenario.covers()));

        assertThat(Stream.of(Rules.iwarp(), Rules.races(), Rules.infiniband(), Rules.verbs())
                        .flatMap(List::stream)
                        .map(Rule::id))
                .filteredOn(id -> !covered.contains(id))
                .as("rules that nothing covers")
                .isEmpty();
    }

    @Test
    void whatIsClaimedHasAWitnessAndWhatHasAWitnessIsClaimed() {
        assertThat(Suite.SCENARIOS.stream()
                        .flatMap(scenario -> scenario.covers().stream())
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(WITNESSES.keySet());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void aScenarioExercisesEachRuleThatItClaims(List<Scenario> transports) {
        assertThat(transports.get(0).covers())
                .filteredOn(id -> !isShown(id, transports))
                .as("what %s claims, but no witness finds in its run", Suite.pathOf(transports.get(0)))
                .isEmpty();
    }

    /** The witness of such a rule may be content with what the rule allows, but some scenario must break it. */
    @Test
    void aRuleThatRefusesIsNamedByAFaultOrADropInAScenarioThatClaimsIt() {
        assertThat(REFUSALS)
                .filteredOn(id -> Suite.SCENARIOS.stream()
                        .filter(scenario -> scenario.covers().contains(id))
                        .noneMatch(scenario -> Seen.named(id).holds(runOf(scenario))))
                .isEmpty();
    }

    /** Witnesses can fail: in a run where little happens, only those of the rules listed hold. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            idle              |
            raw-hosts-alone   |
            steps-left-out    |
            connect-and-send  | MPA-1 MPA-9 MPA2-4 RDMAP-10 CM-1 CM-2 VB-2 VB-54
            one-of-each       | MPA-1 MPA-9 MPA2-4 RDMAP-10 CM-1 CM-2 VB-2 VB-54 \
                                RDMAP-1 RDMAP-5 RDMAP-8 RDMAP-16 EXT-2 EXT-5 PKT-1 RSP-10 VB-31
            """)
    void aControlShowsOnlyTheRulesThatAreAboutIt(String control, @Nullable String rules) {
        List<Scenario> transports = Suite.SCENARIOS.stream()
                .filter(scenario -> scenario.file().endsWith(Path.of("controls", control + ".yaml")))
                .toList();

        assertThat(transports).isNotEmpty();
        assertThat(WITNESSES.keySet())
                .filteredOn(id -> isShown(id, transports))
                .containsExactlyInAnyOrderElementsOf(rules == null ? List.of() : words(rules));
    }

    static Stream<Named<List<Scenario>>> files() {
        return Suite.SCENARIOS.stream()
                .filter(scenario -> !scenario.covers().isEmpty())
                .collect(groupingBy(Suite::pathOf, TreeMap::new, toList()))
                .entrySet()
                .stream()
                .map(file -> Named.of(file.getKey(), file.getValue()));
    }

    private static boolean isShown(String id, List<Scenario> transports) {
        Witness witness = WITNESSES.getOrDefault(id, run -> false);
        return transports.stream().anyMatch(scenario -> witness.holds(runOf(scenario)));
    }

    private static Transcript runOf(Scenario scenario) {
        return RUNS.computeIfAbsent(
                scenario, unused -> Transcript.of(scenario, Long.getLong("qpsim.coverage.seed", scenario.seed())));
    }

    private static Map<String, Witness> witnesses() {
        Witness iwarp = Witness.over(Transport.IWARP);
        return Stream.of(
                        CAUSES.stream().map(cause -> Situations.rule(cause, Seen.terminated(cause))),
                        given(iwarp, IwarpWitnesses.TABLES),
                        given(iwarp, List.of(RaceWitnesses.RACES, VerbsWitnesses.ON_IWARP)),
                        given(Witness.no(iwarp), InfinibandWitnesses.TABLES),
                        given(run -> true, VerbsWitnesses.TABLES))
                .flatMap(entries -> entries)
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static Stream<Map.Entry<String, Witness>> given(Witness transport, List<Map<String, Witness>> tables) {
        return tables.stream()
                .flatMap(table -> table.entrySet().stream())
                .map(entry -> Situations.rule(entry.getKey(), transport, entry.getValue()));
    }

    /** From the sources, because the other modules' tests are not on this one's class path. */
    private static Set<String> tagsOfUnitTests() throws IOException {
        Set<String> tags = new HashSet<>();
        for (String module : List.of("config", "streams", "actors", "scenarios")) {
            for (Path source : javaFilesUnder(Suite.ROOT.resolve(module).resolve("src/test/java"))) {
                TAG.matcher(Files.readString(source)).results().forEach(tag -> tags.add(tag.group(1)));
            }
        }
        return tags;
    }

    private static List<Path> javaFilesUnder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }
}
