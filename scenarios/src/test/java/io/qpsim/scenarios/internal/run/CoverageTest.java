package io.qpsim.scenarios.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.Rules;
import io.qpsim.trace.Event;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.Field;
import io.qpsim.wire.WireEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every rule is claimed by a scenario's {@code covers} or a unit test's tag, and a claim that can be checked is true.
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

    @ParameterizedTest(name = "{0}")
    @MethodSource("refusals")
    void aRuleThatRefusesIsNamedByAFaultOrADropInAScenarioThatClaimsIt(String rule) {
        assertThat(claiming(rule).anyMatch(scenario -> shownBy(scenario).contains(rule)))
                .as("a scenario that covers %s raises it", rule)
                .isTrue();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("causes")
    void aCauseIsSentInEveryScenarioThatClaimsIt(String cause) {
        assertThat(claiming(cause))
                .as("scenarios that cover %s", cause)
                .isNotEmpty()
                .allSatisfy(scenario ->
                        assertThat(shownBy(scenario)).as(Suite.pathOf(scenario)).contains(cause));
    }

    static List<String> refusals() {
        return REFUSALS;
    }

    static List<String> causes() {
        return CAUSES;
    }

    private static Stream<Scenario> claiming(String id) {
        return Suite.SCENARIOS.stream().filter(scenario -> scenario.covers().contains(id));
    }

    /** The rules that a run raised and the causes that it sent. What a raw host does shows nothing. */
    private static Set<String> shownBy(Scenario scenario) {
        List<String> adapters = scenario.hosts().stream()
                .filter(host -> host.profile().isPresent())
                .map(Scenario.HostPlan::name)
                .toList();
        Set<String> shown = new HashSet<>();
        Result result = Runner.run(
                scenario,
                scenario.seed(),
                false,
                simulation -> simulation.observe(event -> {
                    if (adapters.contains(event.origin().host())) {
                        rulesOf(event).forEach(rule -> shown.add(rule.id()));
                    }
                }));
        result.terminates().stream()
                .filter(terminate -> adapters.contains(terminate.from()))
                .forEach(terminate ->
                        shown.add(terminate.get(Field.CAUSE).orElseThrow().toString()));
        return shown;
    }

    private static List<Rule> rulesOf(Event event) {
        if (event.detail() instanceof HostEvent.Faulted fault) {
            return fault.rules();
        }
        return event.detail() instanceof WireEvent.Dropped drop ? drop.rules() : List.of();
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
