package io.qpsim.scenarios.internal.run;

import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.nio.channels.ByteChannel;
import java.util.List;
import java.util.Optional;

/**
 * The plain TCP connections over which programs swap QP numbers and keys. They are beside the RDMA link, so no fault,
 * meter or capture sees them. No call blocks; one that has nothing yet gives nothing.
 */
public interface SideChannels extends AutoCloseable {
    Kind<SideChannels> KIND = new Kind<>("side channels", SideChannels.class, List.of());
    Ref<SideChannels> OF_THE_RUN = new Ref<>(KIND, "", "");

    /** Something that may have to be tried again. */
    interface Attempt<T> {
        Optional<T> get() throws IOException;
    }

    void listen(PortAddress own) throws IOException;

    /** The ports on which a host listens, oldest first. */
    List<PortAddress> listenersOf(Ipv4Address host);

    Optional<ByteChannel> accept(PortAddress own) throws IOException;

    Attempt<ByteChannel> connect(Ipv4Address own, PortAddress peer) throws IOException;

    /** Has the player advanced again when an attempt may go better. */
    void retryLater(Player player);

    @Override
    void close();
}
