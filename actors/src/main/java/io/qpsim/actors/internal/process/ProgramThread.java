package io.qpsim.actors.internal.process;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One thread of a program. It is parked from each request until we reply. */
final class ProgramThread {
    final Link link;
    final ProgramProcess process;
    final int tid;
    /** From 1, in its process. */
    final int number;

    /** Its latest. */
    Request request;
    /** The request is not served, nor a wait ended, before this. */
    long notBefore;

    @Nullable
    Wait wait;

    @Nullable
    Answer answer;

    @Nullable
    Reply reply;

    boolean isParked = true;
    /** It stays until a wait uses it up, so that one which comes just before the wait is not lost. */
    boolean isWoken;

    boolean hasSpun;

    ProgramThread(Link link, ProgramProcess process, int tid, Request hello) {
        this.link = link;
        this.process = process;
        this.tid = tid;
        number = process.nextThreadNumber();
        request = hello;
    }

    /** Whether giving it its turn would get it anywhere. */
    boolean isReady(long now) {
        if (!isParked || now < notBefore) {
            return false;
        }
        if (wait != null) {
            return isWoken || now >= wait.deadline();
        }
        if (answer != null && reply == null) {
            reply = answer.poll().orElse(null);
        }
        return answer == null || reply != null;
    }

    /** When time alone makes it ready. */
    long dueAt(long now) {
        if (!isParked) {
            return Wait.FOR_EVER;
        }
        if (wait != null) {
            return isWoken ? notBefore : Math.max(notBefore, wait.deadline());
        }
        return notBefore > now ? notBefore : Wait.FOR_EVER;
    }

    /** Whether it has done all that it can by itself. */
    boolean waitsForOthers() {
        return !isParked
                || (wait != null
                        ? wait.isForOthers() && !isWoken
                        : answer != null && request.operation.equals("remote_output"));
    }

    void wakeFrom(Predicate<Wait.Kind> kinds) {
        isWoken |= wait != null && kinds.test(wait.kind());
    }

    String describe() {
        return wait != null ? wait.describe(request.call()) : "waits in " + request.call();
    }
}
