package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.WcStatus;
import io.qpsim.wire.Bytes;
import java.time.Duration;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Whatever a peer sends, and whatever the application does meanwhile, the harm stays on that peer's connections. */
class HostilePeerTest {
    @Property(tries = 120, seed = "1", shrinking = ShrinkingMode.OFF)
    void badInputHarmsOnlyItsOwnConnection(@ForAll("seeds") long seed) {
        check(seed, false);
    }

    @Property(tries = 20, seed = "2", shrinking = ShrinkingMode.OFF)
    void soItIsOnAThreadPool(@ForAll("seeds") long seed) {
        check(seed, true);
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Choices.seeds();
    }

    static void check(long seed, boolean concurrent) {
        Choices choose = new Choices(seed, "test");
        try (Simulation simulation = Simulation.builder()
                .seed(seed)
                .link(choose.link())
                .timeLimit(Duration.ofDays(1))
                .concurrent(concurrent)
                .build()) {
            Host host =
                    simulation.addHost("host", End.address(1), choose.variantOf(choose.of("standard", "nes", "siw")));
            End bystander = End.on(host);
            End friend = End.on(simulation.host("friend"));
            friend.connectTo(bystander, End.PORT + 1, simulation);
            RawHost raw = simulation.addRawHost("raw", End.address(3));
            RandomApplication application = new RandomApplication(host, seed);
            application.start(raw.address(), application.keys());
            new RandomRawPeer(raw, seed, application.keys()).start(host.address());

            End.settle(simulation);

            application.assertThatNothingHangs();
            application.assertThatForbiddenMemoryIsUntouched();
            friend.region().write(0, Bytes.utf8("unharmed"));
            bystander.receive(1, 8);
            friend.post(1, new Operation.Send(), 8);
            End.settle(simulation);
            assertThat(bystander.statuses()).containsExactly(WcStatus.SUCCESS);
            assertThat(bystander.region().read(0, 8)).isEqualTo(Bytes.utf8("unharmed"));
            simulation.tearDown();
            End.settle(simulation);
        }
    }
}
