package io.qpsim.actors.internal.process;

import io.qpsim.streams.internal.model.Dice;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The processes of one program, and what they share. */
final class Processes {
    /** Above any real id. */
    private static final int FIRST_VIRTUAL_PID = 5_000_000;

    final ProgramHandle program;
    final ProcessTree tree;
    final Sockets sockets;
    final Dice random;
    private final Map<Integer, ProgramProcess> byPid = new LinkedHashMap<>();
    /** An id outlasts an exec. */
    private final Map<Integer, Integer> virtualPids = new HashMap<>();

    private int lastVirtualPid;
    private boolean hasNews;

    Processes(ProgramHandle program, ProcessTree tree) throws IOException {
        this.program = program;
        this.tree = tree;
        sockets = new Sockets(program.host, tree);
        random = program.dice("random bytes");
        lastVirtualPid = FIRST_VIRTUAL_PID + (int) program.dice("process ids").below(FIRST_VIRTUAL_PID);
    }

    Collection<ProgramProcess> all() {
        return byPid.values();
    }

    /** {@code parent} is the virtual id of the process that it is a fork of, or 0. */
    ProgramProcess of(int pid, int parent) {
        Optional<ProgramProcess> forked = byVirtualPid(parent);
        return byPid.computeIfAbsent(pid, unused -> new ProgramProcess(this, pid, virtualIdOf(pid), forked));
    }

    /** Of a process or a thread. */
    int virtualIdOf(int real) {
        return virtualPids.computeIfAbsent(real, unused -> ++lastVirtualPid);
    }

    /** An id that we have not given out stays as it is, and so names nothing. */
    int realIdOf(int virtual) {
        return virtualPids.entrySet().stream()
                .filter(ids -> ids.getValue() == virtual)
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(virtual);
    }

    private Optional<ProgramProcess> byVirtualPid(int id) {
        return byPid.values().stream()
                .filter(process -> process.virtualPid == id)
                .findFirst();
    }

    /** The others have ended, or have become other programs. */
    void keepOnly(Set<ProgramProcess> alive) {
        for (ProgramProcess process : List.copyOf(byPid.values())) {
            if (!alive.contains(process)) {
                byPid.remove(process.pid);
                process.release();
            }
        }
    }

    void setRunning(boolean running) {
        for (ProgramProcess process : byPid.values()) {
            process.memory.setRunning(running);
        }
    }

    /** A channel may have an event now. */
    void onNews() {
        hasNews = true;
    }

    /** Brings the descriptors up to date. Returns whether one has changed. */
    boolean showChanges(boolean haveRun) {
        boolean changed = sockets.carry(haveRun);
        if (hasNews || haveRun) {
            hasNews = false;
            for (ProgramProcess process : byPid.values()) {
                changed |= process.showEvents();
            }
        }
        return changed;
    }

    /** The real processes have gone, and so has their host, if {@code letsGo} is false. */
    void close(boolean letsGo) throws IOException {
        if (letsGo) {
            keepOnly(Set.of());
        }
        byPid.values().forEach(ProgramProcess::closeFiles);
        sockets.close(letsGo);
    }
}
