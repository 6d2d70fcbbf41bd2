package io.qpsim.scenarios.internal.explain;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Rules;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.Invariant;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The entries are complete, and what they say of the simulator is true. */
class GlossaryTest {
    private static final List<Entry> ENTRIES = Glossary.read();
    private static final Lookup LOOKUP = new Lookup(ENTRIES);

    @Test
    void everyConstantHasAnEntryAndNoEntryIsLeftOver() {
        assertEntries(Kind.COMPLETION_STATUSES, List.of(WcStatus.values()));
        assertEntries(Kind.ASYNC_EVENTS, List.of(AsyncEventType.values()));
        assertEntries(Kind.CM_EVENTS, List.of(CmEventType.values()));
        assertEntries(Kind.CM_MESSAGES, List.of(CmMessage.Kind.values()));
        assertEntries(Kind.CPL_MESSAGES, CplMessage.catalog().keySet());
        assertEntries(Kind.CPL_STATUSES, CplStatus.named().keySet());
        assertEntries(Kind.IWARP_RULES, Rules.iwarp());
        assertEntries(Kind.INFINIBAND_RULES, Rules.infiniband());
        assertEntries(Kind.VERBS_RULES, Rules.verbs());
        assertEntries(Kind.ERRNOS, EnumSet.complementOf(EnumSet.of(Errno.SUCCESS)));
        assertEntries(Kind.RACES, Rules.races());
        assertEntries(Kind.INVARIANTS, List.of(Invariant.values()));
        assertThat(of(Kind.NES_EVENTS).map(Entry::name))
                .containsAll(Settings.defaults().profile("nes").adapterEvents());
    }

    @Test
    void anErrnoIsFoundAsProgramsPrintIt() {
        for (String words : List.of("ETIMEDOUT", "errno 110", "-110", "rdma_connect: Connection timed out")) {
            assertThat(only(words).name()).isEqualTo("ETIMEDOUT");
        }
    }

    @Test
    void everySyndromeHasOneEntry() {
        assertThat(of(Kind.SYNDROMES).flatMap(entry -> entry.numbers().stream()).sorted())
                .containsExactlyElementsOf(IntStream.range(0, 256).boxed().toList());
    }

    @Test
    void everyCauseThatAProfileSendsHasAnEntry() {
        assertThat(Facts.PROFILES.stream()
                        .flatMap(profile -> Facts.terminateRules(profile).causes().values().stream())
                        .flatMap(List::stream)
                        .flatMap(row -> row.cause().stream()))
                .isNotEmpty()
                .allSatisfy(cause -> assertThat(only(cause.toString()).kind()).isEqualTo(Kind.TERMINATE_CAUSES));
    }

    @Test
    void everyEntryIsFoundByItsNameAndCanBePrinted() {
        for (Entry entry : ENTRIES) {
            assertThat(only(entry.name().toLowerCase(Locale.ROOT))).isEqualTo(entry);
            assertThat(only(entry.kind().prefix + entry.name())).isEqualTo(entry);
            assertThat(Explanations.of(entry.name(), Path.of("scenarios")))
                    .startsWith(entry.name() + ": " + entry.kind().title)
                    .contains("Causes", "Cures", entry.scenario().orElse("no bundled scenario"));
        }
    }

    @Test
    void theNesEventsHaveTheDriversIds() throws IOException {
        List<String> rows = Files.readAllLines(Fixtures.shared("reference/terminate-nes.tsv"));
        assertThat(rows.stream().skip(1).map(row -> row.split("\t", -1)))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(only(row[0]).numbers()).containsExactly(Integer.decode(row[5])));
    }

    @Test
    void everyRegisteredCauseHasAnEntryOfItsOwn() throws IOException {
        assertThat(find("(?m)^\\| (\\d/\\d/\\w+) \\|", Files.readString(Fixtures.shared("reference/terminate.md"))))
                .hasSizeGreaterThanOrEqualTo(34)
                .allSatisfy(row -> assertThat(of(Kind.TERMINATE_CAUSES).map(Entry::name))
                        .contains(row.group(1).replace("any", "00")));
    }

    @Test
    void theRejectReasonsHaveTheNumbersThatTheConnectionManagerSends() throws ReflectiveOperationException {
        Class<?> messages = Class.forName("io.qpsim.actors.internal.ib.cm.CmMessages");
        for (String pair : List.of(
                "TIMEOUT TIMEOUT",
                "STALE_CONNECTION STALE_CONN",
                "NO_LISTENER INVALID_SERVICE_ID",
                "BAD_MTU INVALID_MTU",
                "REFUSED CONSUMER_DEFINED")) {
            String[] names = pair.split(" ", -1);
            Field reason = messages.getDeclaredField(names[0]);
            reason.setAccessible(true);
            assertThat(only(names[1]).numbers()).containsExactly(reason.getInt(null));
        }
    }

    @TestFactory
    Stream<DynamicTest> eachScenarioShowsWhatItIsNamedFor() {
        return new TreeMap<>(ENTRIES.stream()
                        .filter(entry -> entry.scenario().isPresent())
                        .collect(groupingBy(entry -> entry.scenario().orElseThrow())))
                .entrySet().stream()
                        .map(named -> DynamicTest.dynamicTest(named.getKey(), () -> {
                            Sightings run =
                                    new Sightings(Fixtures.ROOT.resolve("scenarios/" + named.getKey()), ENTRIES);
                            assertThat(named.getValue().stream().map(Entry::name))
                                    .allMatch(name -> run.seen.contains(name) || run.claimed.contains(name));
                        }));
    }

    private static void assertEntries(Kind kind, Collection<?> constants) {
        assertThat(of(kind).map(Entry::name))
                .containsExactlyInAnyOrderElementsOf(
                        constants.stream().map(String::valueOf).toList());
    }

    private static Stream<Entry> of(Kind kind) {
        return ENTRIES.stream().filter(entry -> entry.kind() == kind);
    }

    private static Entry only(String words) {
        List<Entry> found = LOOKUP.find(words).entries();
        assertThat(found).as(words).hasSize(1);
        return found.get(0);
    }

    private static List<MatchResult> find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().toList();
    }
}
