package io.qpsim.actors.internal.memory;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.VerbsException;

/** Refuses calls. */
public final class Checks {
    private Checks() {}

    public static void require(boolean holds, Errno errno, String why) {
        if (!holds) {
            throw new VerbsException(errno, why);
        }
    }

    public static void requireWithin(long value, long least, long most, String what) {
        if (value < least || value > most) {
            throw new VerbsException(Errno.EINVAL, what + " is " + least + " to " + most + ", not " + value);
        }
    }
}
