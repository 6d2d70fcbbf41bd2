package io.qpsim.streams.internal.port;

import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.network.Frame;
import io.qpsim.streams.internal.network.WirePacket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pekko.stream.BoundedSourceQueue;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.stream.javadsl.Flow;
import org.apache.pekko.stream.javadsl.Sink;

/**
 * The two running streams of an InfiniBand or RoCE port.
 *
 * <pre>
 * send --&gt; route and CRCs --&gt; port
 * port --&gt; checks --&gt; sound
 *                 \-&gt; refused
 * </pre>
 */
public final class PacketPipeline {
    /** What an actor produced in one turn. {@code onSent} runs as its last packet leaves the port. */
    public record Train(List<IbPort.Outgoing> packets, Runnable onSent) {}

    private record Framed(Train train, List<WirePacket> frames) {}

    private final BoundedSourceQueue<Train> outbound;
    private final BoundedSourceQueue<List<Frame>> inbound;

    /**
     * Each sound train is for one QP number. The outlets run in the streams' own actors, and must only pass messages
     * on.
     */
    public PacketPipeline(
            Materializer materializer,
            IbPort port,
            Consumer<List<IbPort.Incoming>> sound,
            Consumer<IbPort.Refused> refused,
            Consumer<Throwable> crashed) {
        outbound = Inlet.run(
                Flow.<Train>create()
                        .map(train -> new Framed(train, each(train.packets, port::frame)))
                        .to(Sink.foreach(framed -> transmit(port, framed))),
                materializer,
                crashed);
        inbound = Inlet.run(
                Flow.<List<Frame>>create()
                        .mapConcat(train -> Runs.of(
                                each(train, frame -> port.check(frame.bytes(), frame.cause())),
                                PacketPipeline::goTogether))
                        .divertTo(
                                Sink.foreach(alone -> refused.accept((IbPort.Refused) alone.get(0))),
                                train -> train.get(0) instanceof IbPort.Refused)
                        .to(Sink.foreach(train -> sound.accept(each(train, IbPort.Incoming.class::cast)))),
                materializer,
                crashed);
    }

    public void send(Train train) {
        outbound.offer(train);
    }

    public void receive(List<Frame> train) {
        inbound.offer(train);
    }

    private static void transmit(IbPort port, Framed framed) {
        for (int i = 0; i < framed.frames.size(); i++) {
            IbPort.Outgoing packet = framed.train.packets.get(i);
            port.port()
                    .send(
                            framed.frames.get(i),
                            packet.again(),
                            packet.origin(),
                            packet.cause(),
                            i == framed.frames.size() - 1 ? framed.train.onSent : () -> {});
        }
    }

    private static boolean goTogether(IbPort.Arrival first, IbPort.Arrival next) {
        return first instanceof IbPort.Incoming one
                && next instanceof IbPort.Incoming other
                && one.packet().get(IbField.DEST_QP) == other.packet().get(IbField.DEST_QP);
    }

    /** A Java stream costs more than most trains do. */
    private static <A, B> List<B> each(List<A> train, Function<A, B> step) {
        List<B> results = new ArrayList<>(train.size());
        for (int i = 0; i < train.size(); i++) {
            results.add(step.apply(train.get(i)));
        }
        return results;
    }
}
