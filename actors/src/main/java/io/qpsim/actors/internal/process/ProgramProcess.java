package io.qpsim.actors.internal.process;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.MemoryKey;
import java.io.File;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** One process of a program: its memory, its objects, its channels and its timers. */
final class ProgramProcess {

    final Processes family;
    final HostActor host;
    final int pid;
    final int virtualPid;
    /** That of its file. */
    final String name;

    final ProcessMemory memory;
    final ObjectTable objects;
    /** By their bits. A key of the host's own making knows its region, and so can tell of a buffer in use. */
    final Map<Integer, MemoryKey> keys = new HashMap<>();
    /** Where the async events of each QP, CQ and SRQ go. */
    final IdentityHashMap<Object, DeviceCalls.Context> contextOf = new IdentityHashMap<>();

    private final Map<Descriptor, BooleanSupplier> channels = new LinkedHashMap<>();
    private final Set<Descriptor> mayBeEmpty = new LinkedHashSet<>();
    private int threads;
    final Timers timers = new Timers(this);

    ProgramProcess(Processes family, int pid, int virtualPid, Optional<ProgramProcess> parent) {
        this.family = family;
        this.pid = pid;
        this.virtualPid = virtualPid;
        name = new File(Task.executableOf(pid)).getName();
        host = family.program.host;
        memory = new ProcessMemory(pid, family.program::onRemoteWrite);
        objects = new ObjectTable(host, parent.map(forked -> forked.objects));
    }

    int nextThreadNumber() {
        return ++threads;
    }

    MemoryKey key(int bits) {
        MemoryKey issued = keys.get(bits);
        return issued != null ? issued : new MemoryKey(bits);
    }

    /** Takes the descriptor that the request names next, which from now on is readable while an event waits. */
    Descriptor openChannel(Request request, BooleanSupplier hasEvent) {
        Descriptor descriptor = family.tree.takeDescriptor(request.word());
        channels.put(descriptor, hasEvent);
        return descriptor;
    }

    void closeChannel(Descriptor descriptor) {
        channels.remove(descriptor);
        mayBeEmpty.remove(descriptor);
        descriptor.close();
    }

    /** Returns whether a descriptor has become readable. */
    boolean showEvents() {
        boolean changed = false;
        for (Map.Entry<Descriptor, BooleanSupplier> channel : channels.entrySet()) {
            if (channel.getValue().getAsBoolean() && channel.getKey().makeReadable()) {
                mayBeEmpty.add(channel.getKey());
                changed = true;
            }
        }
        return changed;
    }

    /** Has the thread that gets this reply make those unreadable whose events have gone. */
    void syncDescriptors(Reply reply) {
        for (Iterator<Descriptor> each = mayBeEmpty.iterator(); each.hasNext(); ) {
            Descriptor descriptor = each.next();
            if (!requireNonNull(channels.get(descriptor)).getAsBoolean()) {
                descriptor.makeUnreadable(reply);
                each.remove();
            }
        }
    }

    /** It is a finding unless {@code things} is empty. */
    void notice(HostEvent.Finding.Kind kind, String what, String things) {
        if (!things.isEmpty()) {
            host.emit(host.site().origin(), new HostEvent.Noticed(kind, name + " " + what + things));
        }
    }

    /** What the kernel does when a process ends. */
    void release() {
        QpCalls.noteConnections(this);
        closeFiles();
        objects.releaseAll(any -> true);
    }

    void closeFiles() {
        memory.close();
        channels.keySet().forEach(Descriptor::close);
        channels.clear();
        mayBeEmpty.clear();
    }
}
