package io.qpsim.actors.internal.process;

/** The program has done what no errno answers, and must be stopped. The message follows the program's name. */
final class Misuse extends RuntimeException {
    Misuse(String what) {
        super(what, null, false, false);
    }
}
