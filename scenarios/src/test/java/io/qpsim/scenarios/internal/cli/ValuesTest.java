package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values that steps put into messages and take out of them. */
class ValuesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      data: "k=00fF;"         | data: "k=${?k:4};" | data: "${k} ${k:3}" | data: 255 0ff
      hex: "ffffffffffffffff" | hex: "${?k:16}"    | data: "${k}"        | data: 18446744073709551615
      hex: "01 0203"          | hex: "${?a:2}${?b:4}" | hex: "${b:6} ${a:2}" | hex: "000203 01"
      data: "${gid:32}"       | data: "${?g:32}"   | hex: "${g:32}"      | hex: "00000000 00000000 0000ffff 0a000002"
      """)
    void whatIsTakenCanBePutBack(String sent, String taken, String answer, String expected) throws IOException {
        Invocation run = exchange(sent, taken, answer, expected);
        assertThat(run.status()).as(run.out() + run.err()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      data: "k=1;"  | data: "k=${?k:2};" | data: x         | expected the 5 bytes of
      data: "j=12;" | data: "k=${?k:2};" | data: x         | byte 0 is 0x6a and not 0x6b
      data: "k=-1;" | data: "k=${?k:2};" | data: x         | k is not hex digits but "-1"
      hex: "0100"   | hex: "${?k:4}"     | hex: "${k:2}"   | k is 0x100, which does not fit in 2 hex digits
      hex: "ffffffffffff" | hex: "${?k:12}" | size: "${k}" | is out of range
      """)
    void aMessageThatDoesNotFitFailsTheRunAndSaysWhy(String sent, String taken, String answer, String message)
            throws IOException {
        Invocation run = exchange(sent, taken, answer, "data: x");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains(message);
    }

    @Test
    void aRawHostTakesAKeyFromPrivateDataAndGivesOneBack() throws IOException {
        Invocation run = run("""
            qpsim: 1
            hosts:
              client:
                steps:
                  - reg_mr: {name: buf, size: 8, access: [local_write, remote_write]}
                  - recv
                  - connect:
                      to: peer
                      private_hex: "${buf.address:16} ${buf.rkey:8}"
                      expect: {event: ESTABLISHED, private_data: "at ${?far:4}"}
                  - write: {remote: "${far}-1", rkey: 7, data: x}
                  - expect_recv_wc
                  - expect_memory: {local: buf+2, data: hi}
              peer:
                raw: true
                steps:
                  - tcp_accept
                  - expect_packet: {op: mpa_request, payload: "${?address:16} ${?key:8}"}
                  - emit: {op: mpa_reply, data: at 1000 and more}
                  - expect_packet: {op: write, tagged_offset: 0xfff}
                  - emit: {op: write, remote: "${address}+2", stag: "${key}", data: hi}
                  - emit: send
            """);
        assertThat(run.status()).as(run.out() + run.err()).isZero();
    }

    private Invocation exchange(String sent, String taken, String answer, String expected) throws IOException {
        return run("""
            qpsim: 1
            hosts:
              server:
                steps: [recv, accept, expect_recv_wc: {%s}, send: {%s}]
              client:
                steps: [recv, connect: server, send: {%s}, expect_recv_wc: {%s}]
            """.formatted(taken, answer, sent, expected));
    }

    private Invocation run(String scenario) throws IOException {
        return Invocation.of("run", Files.writeString(folder.resolve("values.yaml"), scenario));
    }
}
