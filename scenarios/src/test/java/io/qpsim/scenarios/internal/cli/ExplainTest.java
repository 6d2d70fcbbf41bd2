package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      ibv_wc_retry_exc_err      | RETRY_EXC_ERR: completion status 12 (0x0C)
      IB_WC_WR_FLUSH_ERR        | WR_FLUSH_ERR: completion status 5
      RNR retry counter exceeded | RNR_RETRY_EXC_ERR: completion status 13 (0x0D)
      Failed status transport retry counter exceeded (12) for wr_id 2 | RETRY_EXC_ERR: completion status 12 (0x0C)
      last WQE reached          | QP_LAST_WQE_REACHED: async event 16 (0x10)
      completion status 13      | RNR_RETRY_EXC_ERR: completion status 13 (0x0D)
      IBV_EVENT_QP_ACCESS_ERR   | QP_ACCESS_ERR: async event 3
      RDMA_CM_EVENT_REJECTED    | REJECTED: CM event 8
      CPL_ERR_CONN_EXIST        | CONN_EXIST: CPL status 22 (0x16)
      cpl_pass_accept_req       | PASS_ACCEPT_REQ: CPL message 112 (0x70)
      0x306                     | DDP_UBE_INVALID_MSN_NO_BUFFER_AVAILABLE: nes event 774 (0x0306)
      reason=28                 | CONSUMER_DEFINED: reject reason 28 (0x1C)
      NAK 0x62                  | REMOTE_ACCESS_ERROR: ACK or NAK syndrome 98 (0x62)
      rnr nak                   | RNR_NAK: ACK or NAK syndrome 0x20 to 0x3F
      reserved                  | RESERVED: ACK or NAK syndrome 0x40 to 0x5F and 0x65 to 0xFF
      Terminate 1/2/2           | 1/2/02: Terminate cause
      1202                      | 1/2/02: Terminate cause
      no_buffer                 | 1/2/02: Terminate cause
      0x0000000c                | RETRY_EXC_ERR: completion status 12 (0x0C)
      nak                       | ACK: ACK or NAK syndrome 0x00 to 0x1F
      0/0/ff                    | 0/0/00: Terminate cause
      2/3/01                    | 2/0/01: Terminate cause
      [ddp-16]                  | DDP-16: iWARP rule
      f1                        | F1: driver race
      0xf1                      | RESERVED: ACK or NAK syndrome 241 (0xF1)
      """)
    void aThingIsFoundAsLogsAndHeadersSpellIt(String words, String heading) {
        assertThat(explain(words).out().lines()).first().isEqualTo(heading);
    }

    @Test
    void aNumberListsEachOfItsMeanings() {
        assertThat(explain("8").out().lines().filter(line -> line.matches("\\w+: .*")))
                .containsExactly(
                        "LOC_ACCESS_ERR: completion status 8",
                        "DEVICE_FATAL: async event 8",
                        "REJECTED: CM event 8",
                        "INVALID_SERVICE_ID: reject reason 8",
                        "CLOSE_CON_REQ: CPL message 8",
                        "ACK: ACK or NAK syndrome 8",
                        "ENOEXEC: errno 8");
        assertThat(explain("0x0c").out()).isEqualTo(explain("12").out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      syndrome 0x20 | Wait 655.36ms
      syndrome 0x05 | Credits 6
      1/2/03        | cxgb3-t3b, on msn_gap, msn_out_of_range, too_many_reads
      AMP_BAD_PD    | on a Write: Terminate 1/1/02, LOC_PROT_ERR and QP_FATAL
      ARP_MISS      | Errno EHOSTUNREACH
      PEER_CLOSE    | Goes from the adapter to the host
      MPA-11        | Source RFC 5044 7.1.2
      PATH_MIG      | Shown by no bundled scenario
      1100C000 001E C140 00001234 0000000000001000 | Length 30 bytes in the offending segment Segment WRITE, last, STag 0x1234, tagged offset 0x1000 1/1/00:
      0x12 0x02 0xc0 0x00 0022 4143 00000000 00000000 00000001 00000000 | SEND, last, queue 0, MSN 1, MO 0 1/2/02:
      23:02:00:00   | Hdrct none 2/3/02:
      0x20020000    | Hdrct none 2/0/02:
      21 05 03 00   | Cause 1/2/05 Dialect Linux's siw
      20 05 00 00   | these bytes mean 0/2/05
      12 02 c0 00 00 22 41 | Segment missing or cut short, though D is set
      4147 00000000 00000002 00000001 00000000 20020000 | with 4 bytes of payload Cause 2/0/02
      0101E000 002E 4141 00000000 00000001 00000001 00000000 00000007 0000000000000008 00000010 00001234 0000000000001000 | Read 16 bytes from STag 0x1234 at 0x1000, into STag 0x7 at 0x8
      """)
    void theFactsComeWithIt(String words, String fact) {
        assertThat(explain(words).out().replaceAll("\\s+", " ")).contains(fact);
    }

    @Test
    void aTerminateIsReadAsRunAndInspectPrintIt(@TempDir Path folder) throws IOException {
        Path capture = folder.resolve("out.pcapng");
        String payload = Invocation.of("run", Fixtures.example("bad-write"), "--json", "--pcap", capture)
                .json()
                .at("/terminates/0/payload")
                .asText();
        String fpdu = Invocation.of("inspect", "--hex", capture).out().lines().reduce("", (before, last) -> last);
        assertThat(explain(fpdu).out())
                .contains("WRITE", "1/1/01: ")
                .isEqualTo(explain(payload).out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      IBV_WC_RETRY_EXEC_ERR | did you mean 'RETRY_EXC_ERR'?
      flush                 | did you mean WR_FLUSH_ERR?
      DDP-20                | did you mean 'DDP-
      1/2/07                | did you mean 1/2/01, 1/2/02
      999                   | no code has that number
      reason 2              | no code has that number
      deadbeef              | it has the cause D/E/AD, which no RFC registers
      1202c                 | give a Terminate's first 4 bytes or more
      """)
    void anUnknownWordGetsAHint(String words, String hint) {
        Invocation explain = Invocation.of("explain", words);
        assertThat(explain.err()).contains("no entry for '" + words + "'", hint);
        assertThat(explain.status()).isEqualTo(2);
        assertThat(explain.out()).isEmpty();
    }

    @Test
    void aloneItListsTheNames() {
        assertThat(Invocation.of("explain").out()).contains("completion status", "GENERAL_ERR", "VB-67", "no_leak");
    }

    private static Invocation explain(String words) {
        Invocation explain = Invocation.of(
                Stream.concat(Stream.of("explain"), Stream.of(words.split(" "))).toArray());
        assertThat(explain.status()).as(explain.err()).isZero();
        return explain;
    }
}
