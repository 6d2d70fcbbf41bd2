package io.qpsim.verbs;

import io.qpsim.codes.Transport;
import io.qpsim.config.Profile;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Ipv4Address;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A machine with an RDMA adapter. Calls that are refused at once throw {@link VerbsException}. */
public interface Host extends Node {
    /** How its adapter and driver behave. */
    Profile profile();

    /** What its adapter speaks. */
    Transport transport();

    /** The largest that fits the link: the default for InfiniBand and RoCE, and the TCP payload on iWARP. */
    int pathMtu();

    /** {@code ibv_query_device}. */
    DeviceAttributes device();

    /** {@code ibv_query_port}, {@code ibv_query_gid} and {@code ibv_query_pkey}. */
    PortAttributes port();

    /** The usual way to a host or an IPv4 group: by LID on InfiniBand, and over IPv4 on RoCE. */
    AddressVector pathTo(Ipv4Address peer);

    /** The way between the GIDs that both hosts have in this place of their tables. On InfiniBand it has a GRH. */
    AddressVector pathTo(Ipv4Address peer, int gidIndex);

    /** Makes an address resolve though no host has it, as a stale or static ARP entry does. */
    void addNeighbour(Ipv4Address address);

    /** {@code rdma_create_event_channel}. Its events do not show in {@link #pollCmEvent}. */
    CmChannel createCmChannel();

    /** Sets what runs, as a callback of the new host, each time that this one comes back from a crash. */
    void onReboot(Consumer<Host> application);

    /**
     * Runs an unmodified program of libibverbs and librdmacm on this host, in virtual time. Programs start in the
     * order of their hosts, each when the one before it first waits.
     *
     * @throws VerbsException if it cannot be run: it does not exist, say, or is linked statically
     */
    Program exec(Command command);

    /** The same, for {@link Command#of these words}. */
    default Program exec(String... words) {
        return exec(Command.of(words));
    }

    /** {@code ibv_alloc_pd}. */
    ProtectionDomain allocPd();

    /** The same file gives the same domain. If {@code exclusive}, one that exists fails with EEXIST. */
    XrcDomain openXrcDomain(String file, boolean exclusive);

    /** Makes a CQ that can only be polled. */
    CompletionQueue createCq(int depth);

    /** Makes a CQ that can be {@link CompletionQueue#arm armed}. */
    CompletionQueue createCq(int depth, CompletionChannel channel);

    /** {@code ibv_create_comp_channel}. */
    CompletionChannel createCompletionChannel();

    /** The backlog limits the requests that have not been polled; 0 means 256. See {@link Listener#opened}. */
    Listener listen(int port, int backlog);

    /** The same in another port space. In UDP, requests are for a UD QP to accept. */
    Listener listen(PortSpace space, int port, int backlog);

    /** The oldest connection event of any listener or QP. */
    Optional<CmEvent> pollCmEvent();

    /** The oldest async event. Taking it acknowledges it. */
    Optional<AsyncEvent> pollAsyncEvent();

    /** The PD that {@link #register} and {@link #createQp} use. */
    ProtectionDomain defaultPd();

    /** Registers a region of zeros in the default PD. */
    default MemoryRegion register(long size, Access... access) {
        return defaultPd().register(size, Set.copyOf(List.of(access)));
    }

    /** Makes an RC QP in the default PD, with two CQs of its own. */
    default QueuePair createQp(String name) {
        return defaultPd().createQp(name, QpOptions.of(createCq(1024), createCq(1024)));
    }

    /** {@link #await Waits} for the next connection event. */
    default CmEvent awaitCmEvent() {
        return await("a connection event", this::pollCmEvent);
    }

    /** {@link #await Waits} for the next async event. */
    default AsyncEvent awaitAsyncEvent() {
        return await("an async event", this::pollAsyncEvent);
    }
}
