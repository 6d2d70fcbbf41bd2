package io.qpsim.streams.internal.port;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import io.qpsim.config.internal.Condition;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.port.DeframingStage.Data;
import io.qpsim.streams.internal.port.DeframingStage.Discarded;
import io.qpsim.streams.internal.port.DeframingStage.Faulted;
import io.qpsim.streams.internal.port.DeframingStage.Fin;
import io.qpsim.streams.internal.port.DeframingStage.Input;
import io.qpsim.streams.internal.port.DeframingStage.Output;
import io.qpsim.streams.internal.port.DeframingStage.Segment;
import io.qpsim.streams.internal.port.FramingStage.Framed;
import io.qpsim.streams.internal.port.FramingStage.Then;
import io.qpsim.streams.internal.port.FramingStage.Train;
import io.qpsim.streams.internal.port.FramingStage.Ulpdu;
import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.testkit.javadsl.TestKit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PortPipelineTest implements PortPipeline.Stages<Object, List<Input<MpaStream>>, List<Output<MpaStream>>> {
    private static final MpaMode MODE = new MpaMode(true, true);
    private static final EventId CAUSE = new EventId(7);
    private static final Bytes SEND = Bytes.hex("4143 00000000 00000000 00000001 00000000 61");
    private static final Bytes FIRST = MODE.frame(SEND, 0);
    private static final Bytes SECOND = MODE.frame(SEND, FIRST.length());

    private static ActorSystem system;

    private record Key(String name, MpaMode sending, MpaMode receiving) implements MpaStream {}

    private final MpaStream one = new Key("one", MODE, MODE);
    private final MpaStream two = new Key("two", MODE, MODE);
    private final BlockingQueue<Train<MpaStream, Framed>> framed = new LinkedBlockingQueue<>();
    private final BlockingQueue<Output<MpaStream>> deframed = new LinkedBlockingQueue<>();
    private final BlockingQueue<Output<MpaStream>> faulted = new LinkedBlockingQueue<>();
    private final BlockingQueue<Throwable> crashes = new LinkedBlockingQueue<>();
    private final FramingStage<MpaStream> framing = new FramingStage<>();
    private final DeframingStage<MpaStream> deframing = new DeframingStage<>();
    private final PortPipeline stream = new PortPipeline(Materializer.matFromSystem(system));
    private final Recipient<Object> pipeline = stream.serve(this, crashes::add);

    @BeforeAll
    static void startPekko() {
        system = ActorSystem.create(
                "framing", ConfigFactory.parseString("pekko { loglevel = OFF, stdout-loglevel = OFF }"));
    }

    @AfterAll
    static void stopPekko() {
        TestKit.shutdownActorSystem(system);
    }

    @Test
    void eachStreamIsFramedFromItsOwnPosition() throws InterruptedException {
        send(one, 1, Then.MORE);
        send(two, 2, Then.MORE);
        send(one, 3, Then.FINISHED);

        assertThat(next(framed).items()).extracting(Framed::bytes).containsExactly(FIRST);
        assertThat(next(framed).items()).extracting(Framed::bytes).containsExactly(FIRST);
        Train<MpaStream, Framed> last = next(framed);
        assertThat(last.then()).isEqualTo(Then.FINISHED);
        assertThat(last.items()).extracting(Framed::bytes).containsExactly(SECOND);
        assertThat(last.items().get(0).label().receipt()).isEqualTo(3);
    }

    @Test
    void aBurstComesOutWholeAndInOrder() throws InterruptedException {
        for (int receipt = 1; receipt <= 5000; receipt++) {
            send(one, receipt, Then.MORE);
        }
        for (int receipt = 1; receipt <= 5000; receipt++) {
            assertThat(next(framed).items().get(0).label().receipt()).isEqualTo(receipt);
        }
    }

    @Test
    void interleavedPiecesComeOutAsSegmentsAheadOfTheFin() throws InterruptedException {
        receive(one, FIRST.slice(0, 5));
        receive(two, FIRST);
        receive(one, FIRST.from(5).concat(SECOND));
        pipeline.tell(new Fin<>(one, CAUSE), CAUSE);

        assertThat(List.of(next(deframed), next(deframed), next(deframed), next(deframed)))
                .containsExactly(segment(two), segment(one), segment(one), new Fin<>(one, CAUSE));
        assertThat(faulted).isEmpty();
    }

    @Test
    void aCrcFaultLeavesByTheSideOutletAndStopsOnlyItsOwnStream() throws InterruptedException {
        receive(one, FIRST.slice(0, FIRST.length() - 4).concat(Bytes.hex("00000000")));
        receive(one, SECOND);
        pipeline.tell(new Fin<>(one, CAUSE), CAUSE);
        receive(two, FIRST);

        assertThat(((Faulted<MpaStream>) next(faulted)).fault().condition()).isEqualTo(Condition.BAD_CRC);
        assertThat(next(faulted)).isEqualTo(new Discarded<>(one, CAUSE));
        assertThat(next(deframed)).isInstanceOf(DeframingStage.Marker.class);
        assertThat(List.of(next(deframed), next(deframed))).containsExactly(new Fin<>(one, CAUSE), segment(two));
    }

    @Test
    void aFinInsideAnFpduIsAFault() throws InterruptedException {
        receive(one, FIRST.slice(0, 5));
        pipeline.tell(new Fin<>(one, CAUSE), CAUSE);

        assertThat(((Faulted<MpaStream>) next(faulted)).fault().condition()).isEqualTo(Condition.BAD_CLOSE);
        assertThat(next(deframed)).isInstanceOf(DeframingStage.Marker.class);
        assertThat(next(deframed)).isEqualTo(new Fin<>(one, CAUSE));
    }

    @Test
    void aForgottenStreamLeavesNoPieceBehind() throws InterruptedException {
        receive(one, FIRST.slice(0, 5));
        pipeline.tell(new DeframingStage.Forget<>(one), CAUSE);
        receive(one, FIRST);

        assertThat(next(deframed)).isEqualTo(segment(one));
    }

    @Test
    void aStageThatThrowsIsReported() throws InterruptedException {
        MpaStream broken = new Key("no modes", null, null);
        send(broken, 1, Then.MORE);
        assertThat(next(crashes)).isInstanceOf(NullPointerException.class);
    }

    private void send(MpaStream stream, long receipt, Then then) {
        pipeline.tell(new Train<>(stream, List.of(new Ulpdu(SEND, CAUSE, receipt)), then), CAUSE);
    }

    private void receive(MpaStream stream, Bytes bytes) {
        pipeline.tell(new Data<>(stream, bytes, CAUSE), CAUSE);
    }

    private static Output<MpaStream> segment(MpaStream stream) {
        return new Segment<>(stream, new DdpSegment(SEND), CAUSE);
    }

    private static <T> T next(BlockingQueue<T> outlet) throws InterruptedException {
        T item = outlet.poll(20, SECONDS);
        assertThat(item).as("the next item of an outlet").isNotNull();
        return item;
    }

    @Override
    @SuppressWarnings("unchecked") // The test sends only trains of ULPDUs.
    public Object frame(Object input) {
        return input instanceof Train<?, ?> train ? framing.frame((Train<MpaStream, Ulpdu>) train) : input;
    }

    @Override
    @SuppressWarnings("unchecked") // All else that it sends is for the deframing stage.
    public List<Input<MpaStream>> drive(Object input, EventId cause) {
        if (input instanceof Train<?, ?> train) {
            framed.add((Train<MpaStream, Framed>) train);
            return List.of();
        }
        return List.of((Input<MpaStream>) input);
    }

    @Override
    public List<List<Output<MpaStream>>> deframe(List<Input<MpaStream>> received) {
        return deframing.deframe(received);
    }

    @Override
    public boolean isFault(List<Output<MpaStream>> train) {
        return train.get(0).isFault();
    }

    @Override
    public void toTerminator(List<Output<MpaStream>> faults) {
        faulted.addAll(faults);
    }

    @Override
    public void toQp(List<Output<MpaStream>> train) {
        deframed.addAll(train);
    }
}
