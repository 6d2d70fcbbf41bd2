package io.qpsim.actors.internal.iwarp.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.runtime.Home;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Transport;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.WireEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TidTableTest {
    @Test
    void idsAscendAtFirstAndAFreedOneIsTheNextReused() {
        TidPool<String> pool = new TidPool<>(100, 4);
        assertThat(Stream.of("a", "b", "c").map(owner -> pool.take(owner).getAsInt()))
                .containsExactly(100, 101, 102);

        pool.free(100);
        pool.free(101);

        assertThat(pool.ownerOf(101)).isNull();
        assertThat(Stream.of("d", "e", "f").map(owner -> pool.take(owner).getAsInt()))
                .containsExactly(101, 100, 103);
        assertThat(pool.ownerOf(101)).isEqualTo("d");
        assertThat(pool.take("g")).isEmpty();
    }

    static Stream<Cpl.ToHost> strays() {
        Cpl.Tuple tuple = new Cpl.Tuple(1, 2, 3, 4);
        return Stream.of(
                new Cpl.PeerClose(7, 0),
                new Cpl.AbortRplRss(7, CplStatus.NONE),
                new Cpl.AbortReqRss(7, CplStatus.RTX_NEG_ADVICE),
                new Cpl.ActOpenRpl(7, tuple, 0x10000, CplStatus.CONN_RESET),
                new Cpl.ActEstablish(7, tuple, 0x10000, 0, 0, 0, 0),
                new Cpl.CloseListsrvRpl(7, CplStatus.NONE),
                new Cpl.PassAcceptReq(7, tuple, 0x10000, 0, 0, 0, 0, 0, 0));
    }

    @ParameterizedTest
    @MethodSource("strays")
    void aMessageForAnUnknownIdIsDropped(Cpl.ToHost stray) {
        assertThat(eventsAfter(stray)).containsExactly(new WireEvent.Dropped(WireEvent.DropReason.UNKNOWN_TID));
    }

    @Test
    void anAbortForAnUnknownIdIsAnsweredWithItsStatusAsTheCommand() {
        assertThat(eventsAfter(new Cpl.AbortReqRss(7, CplStatus.CONN_RESET))).containsOnlyOnce(new Cpl.AbortRpl(7, 20));
    }

    private static List<Event.Detail> eventsAfter(Cpl.ToHost cpl) {
        Settings settings = Settings.defaults();
        Run run = new Run(
                new Run.Options(
                        1,
                        settings.link(),
                        Optional.empty(),
                        Transport.IWARP,
                        settings.timeLimit(),
                        Run.Mode.DETERMINISTIC,
                        Simulation.Strategy.UNIFORM,
                        Duration.ZERO,
                        Duration.ZERO),
                Home.own());
        try {
            List<Event.Detail> events = new ArrayList<>();
            run.trace().observe(event -> events.add(event.detail()));
            Rnic rnic = new Rnic(run.attach("host", new Ipv4Address(1)), (DeviceProfile) settings.profile("cxgb3-t3b"));
            run.spawn(new TidTable(rnic));
            rnic.tids.tell(new TidTable.FromAdapter(cpl), EventId.NONE);
            assertThat(run.control().untilHalted(() -> false)).isEqualTo(Simulation.Outcome.IDLE);
            assertThat(run.control().bug()).isEmpty();
            return events;
        } finally {
            run.close();
        }
    }
}
