package io.qpsim.actors.internal.host;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LedgerTest {
    private final Ledger ledger = new Ledger(2);

    @Test
    void aRequestIsNotRetiredTwice() {
        long only = ledger.post(true);

        assertThat(ledger.retire(only)).isTrue();
        assertThat(ledger.retire(only)).isFalse();
    }

    @Test
    void aRequestIsNotRetiredBeforeAnOlderOne() {
        ledger.post(true);

        assertThat(ledger.retire(ledger.post(true))).isFalse();
    }

    @Test
    void whatWasNeverPostedIsNotRetired() {
        assertThat(ledger.retire(0)).isFalse();
    }
}
