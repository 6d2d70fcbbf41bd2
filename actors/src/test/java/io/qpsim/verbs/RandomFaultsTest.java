package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.CplStatus;
import io.qpsim.config.Profile;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Two hosts of any profiles make any calls under any faults. */
class RandomFaultsTest {
    private static final List<String> MENDED = List.of("standard", "nes", "siw");
    private static final List<String> ALL = List.of("standard", "nes", "siw", "cxgb3-t3a", "cxgb3-t3b");

    /** What L1, L2 to L5, L6, and L3, L4 or L7 look like. */
    private static final String KNOWN_FAULTS_OF_CXGB3 = "driver_assertion: (an accept|a reject) .*"
            + "|startup_timer: .*|connect_answered: .* never answered|no_leak: (endpoint|hwtid|listener) .*";

    @Property(tries = 120, seed = "1", shrinking = ShrinkingMode.OFF)
    void aMendedDriverBreaksNoInvariant(@ForAll("seeds") long seed) {
        check(seed, true, false);
    }

    @Property(tries = 80, seed = "2", shrinking = ShrinkingMode.OFF)
    void cxgb3BreaksOnlyTheInvariantsOfItsKnownFaults(@ForAll("seeds") long seed) {
        check(seed, false, false);
    }

    @Property(tries = 20, seed = "3", shrinking = ShrinkingMode.OFF)
    void aThreadPoolBreaksNoInvariantEither(@ForAll("seeds") long seed) {
        check(seed, true, true);
    }

    @Property(tries = 10, seed = "4", shrinking = ShrinkingMode.OFF)
    void aSeedGivesOneTrace(@ForAll("seeds") long seed) {
        assertThat(check(seed, true, false)).isEqualTo(check(seed, true, false));
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Choices.seeds();
    }

    /** Returns the hash of the trace. */
    static String check(long seed, boolean mended, boolean concurrent) {
        Choices choose = new Choices(seed, "test");
        try (Simulation simulation = Simulation.builder()
                .seed(seed)
                .link(choose.link())
                .timeLimit(Duration.ofDays(1))
                .concurrent(concurrent)
                .build()) {
            Host a = simulation.addHost("a", End.address(1), profile(choose, mended));
            Host b = simulation.addHost("b", End.address(2), profile(choose, mended));
            Map<Host, RandomApplication> applications =
                    Map.of(a, new RandomApplication(a, seed), b, new RandomApplication(b, seed));
            applications.get(a).start(b.address(), applications.get(b).keys());
            applications.get(b).start(a.address(), applications.get(a).keys());
            for (int i = choose.below(5); i > 0; i--) {
                Host host = choose.of(a, b);
                Fault fault = fault(choose, host);
                host.after(choose.pause(), () -> simulation.inject(fault));
            }

            Simulation.Outcome outcome = simulation.run();

            if (outcome == Simulation.Outcome.IDLE) {
                Stream.of(a, b)
                        .filter(host -> !host.hasCrashed())
                        .map(applications::get)
                        .forEach(RandomApplication::assertThatNothingHangs);
                outcome = simulation.tearDown();
            }
            applications.values().forEach(RandomApplication::assertThatForbiddenMemoryIsUntouched);
            assertThat(outcome).isIn(Simulation.Outcome.IDLE, Simulation.Outcome.INVARIANT_BROKEN);
            simulation.brokenInvariant().ifPresent(event -> {
                HostEvent.InvariantBroken broken = (HostEvent.InvariantBroken) event.detail();
                assertThat(simulation.host(event.origin().host()).profile().name())
                        .as("%s", event)
                        .startsWith("cxgb3");
                assertThat(broken.invariant() + ": " + broken.how()).matches(KNOWN_FAULTS_OF_CXGB3);
            });
            return simulation.traceHash();
        }
    }

    /** A mended driver gets either chip, for cxgb3's own faults end a run early and would hide those of a T3A. */
    private static Profile profile(Choices choose, boolean mended) {
        Profile profile = choose.variantOf(choose.of(mended ? MENDED : ALL));
        if (choose.oneIn(8)) {
            profile = profile.with(Map.of("tids.hwtids", "17", "tids.stids", "1", "tids.l2t_entries", "2"));
        }
        return mended ? profile.with(Map.of("cm.chip", choose.of("t3a", "t3b"))) : profile;
    }

    private static Fault fault(Choices choose, Host host) {
        PacketPattern pattern = choose.oneIn(2) ? PacketPattern.ANY : PacketPattern.ANY.op(choose.of(Op.values()));
        Trigger trigger = choose.of(
                Trigger.nth(1 + choose.below(8), pattern),
                Trigger.byChance(0.1, pattern),
                Trigger.every(pattern.from(host.name())));
        Optional<Duration> lasting = Optional.of(choose.pause()).filter(pause -> !choose.oneIn(3));
        String event =
                choose.of(host.profile().adapterEvents().stream().sorted().toList());
        return switch (choose.below(12)) {
            case 0 -> new Fault.Drop(trigger);
            case 1 -> new Fault.Duplicate(trigger);
            case 2 -> new Fault.Delay(trigger, choose.pause());
            case 3 -> new Fault.Corrupt(trigger);
            case 4 -> new Fault.Rewrite(trigger, RandomRawPeer.mutation(choose));
            case 5 -> new Fault.Reset(trigger);
            case 6 -> new Fault.LinkDown(host.name(), choose.pause(), lasting);
            case 7 -> new Fault.Crash(host.name(), choose.pause(), lasting);
            case 8 -> new Fault.AdapterEvent(host.name(), event, Optional.of(trigger), choose.oneIn(2));
            case 9 -> new Fault.AdapterEvent(host.name(), event, Optional.empty(), false);
            // Not negative advice: in place of one abort of a pair it leaves any driver waiting for the other.
            default ->
                new Fault.CplError(
                        host.name(),
                        choose.of(CplMessage.faultable()),
                        new CplStatus(choose.of(3, 20, 22, 23, 30, 42, 99)));
        };
    }
}
