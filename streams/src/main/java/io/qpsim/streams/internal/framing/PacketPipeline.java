package io.qpsim.streams.internal.framing;

import io.qpsim.streams.internal.ib.IbPort;
import io.qpsim.streams.internal.link.WirePacket;
import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pekko.actor.ActorRef;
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

    private record Frame(Bytes bytes, EventId cause) {}

    private final ActorRef outbound;
    private final ActorRef inbound;

    /** The outlets run in the streams' own actors, and must only pass messages on. */
    public PacketPipeline(
            Materializer materializer,
            IbPort port,
            Consumer<IbPort.Incoming> sound,
            Consumer<IbPort.Refused> refused,
            Consumer<Throwable> crashed) {
        outbound = Inlet.run(
                Flow.<Train>create()
                        .map(train -> new Framed(
                                train, train.packets.stream().map(port::frame).toList()))
                        .to(Sink.foreach(framed -> transmit(port, framed))),
                materializer,
                crashed);
        inbound = Inlet.run(
                Flow.<Frame>create()
                        .map(frame -> port.check(frame.bytes, frame.cause))
                        .divertTo(
                                Sink.foreach(arrival -> refused.accept((IbPort.Refused) arrival)),
                                IbPort.Refused.class::isInstance)
                        .to(Sink.foreach(arrival -> sound.accept((IbPort.Incoming) arrival))),
                materializer,
                crashed);
    }

    public void send(Train train) {
        outbound.tell(train, ActorRef.noSender());
    }

    public void receive(Bytes frame, EventId cause) {
        inbound.tell(new Frame(frame, cause), ActorRef.noSender());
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
}
