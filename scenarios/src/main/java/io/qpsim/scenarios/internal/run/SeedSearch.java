package io.qpsim.scenarios.internal.run;

import java.util.Locale;

/**
 * What was done to make a reproducer show its failure.
 *
 * @param savedBy the version of qpsim that saved it
 * @param runs those of the search, without the one under the file's own seed
 * @param otherFailures how many of them failed in some other way
 */
public record SeedSearch(String savedBy, long savedSeed, Verdict verdict, long runs, long otherFailures) {
    /** How many seeds are tried with the file as it is, and then again as exploring varies it. */
    public static final int SEEDS = 1000;

    public enum Verdict {
        /** The seed means what it meant, so a pass shows that the scenario has been mended. */
        SAME_VERSION,
        /** The user has chosen the seed, or a runtime in which it does not fix the order. */
        NOT_SEARCHED,
        STILL_FAILS,
        FOUND,
        /** The seed has also drawn the strategy, the jitter, the late read and any chaos. */
        FOUND_BY_EXPLORING,
        NOT_FOUND;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    boolean hasFoundIt() {
        return verdict == Verdict.FOUND || verdict == Verdict.FOUND_BY_EXPLORING;
    }

    String describe(long seed) {
        String saved = "qpsim " + savedBy + " saved this reproducer";
        String passes = saved + ", and its seed " + savedSeed + " passes in this version; ";
        return switch (verdict) {
            case SAME_VERSION -> "this version of qpsim saved this reproducer, so no other seed was tried";
            case NOT_SEARCHED ->
                saved + ", and seeds may have meant other orders there; no other seed was tried, "
                        + "since a chosen seed, --concurrent and --live rule that out";
            case STILL_FAILS -> saved + ", and its seed " + savedSeed + " failed when it was first tried";
            case FOUND -> passes + "seed " + seed + " shows its failure";
            case FOUND_BY_EXPLORING ->
                passes + "seed " + seed
                        + " shows its failure, with the order and any chaos drawn as explore draws them";
            case NOT_FOUND ->
                passes + "none of " + SEEDS + " seeds shows its failure, in " + runs + " runs"
                        + (otherFailures == 0
                                ? ""
                                : ", but " + otherFailures + " failed in another way; see them with qpsim explore");
        };
    }
}
