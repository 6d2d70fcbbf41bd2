package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The conformance scenarios show that these steps and keys can pass. Here each is refused, or fails. */
class VerbsStepsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            iwarp | attach_mcast: 239.1.1.1                    | attach_mcast
            roce  | detach_mcast: 10.0.0.1                     | is not a multicast address
            roce  | add_neighbour: b                           | is not an IPv4 address
            iwarp | listen: {port_space: udp}                  | port_space
            roce  | listen: {port_space: sctp}                 | unknown port space
            iwarp | connect: {to: a, tos: 4}                   | tos
            iwarp | connect: {to: a, ipv6: true}               | ipv6
            iwarp | accept: {answer_disconnect: false}         | answer_disconnect
            iwarp | send: {gid_index: 0}                       | gid_index
            roce  | arm_cq: missing                            | makes no CQ named 'missing'
            roce  | resize_cq: recv_cq                         | depth
            roce  | dealloc_mw: missing                        | makes no window named 'missing'
            roce  | reg_mr: {name: m, size: 8}, rereg_mr: m    | access
            roce  | expect_recv_wc: {invalidated: missing}     | 'missing'
            roce  | expect_recv_wc: {pattern: 8, times: 2}     | it needs data or hex to repeat
            roce  | expect_recv_wc: {data: x, times: 0}        | no bytes would be left
            roce  | send: {data: xy, times: 1TiB}              | over the limit of 1 TiB
            roce  | expect_recv_wc: {hex: '${?v:2}', times: 2} | bytes that take a value cannot repeat
            roce  | reg_mr: {name: m, size: 1GiB}, send: {local: m, data: x, times: 1GiB} | 64 MiB for one store
            roce  | inject: {device_fatal: {host: b}}          | unknown host 'b'
            """)
    void aMistakeIsRefusedBeforeAnythingRuns(String transport, String steps, String message) throws IOException {
        assertRun(2, message, transport, "hosts: {a: {steps: [" + steps + "]}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hosts: {a: {raw: true, after_reboot: [sleep: 1ms]}}                          | after_reboot
            hosts: {a: {raw: true, steps: [pair: {with: b.qp, gid_index: 0}]}, b: {}}    | only the default path
            hosts: {a: {raw: true, steps: [inject: {device_removal: {host: a}}]}}        | raw
            """)
    void aRawHostHasNoneOfThem(String hosts, String message) throws IOException {
        assertRun(2, message, "roce", hosts);
    }

    /** The peer sends "hello" 1 ms after it has connected. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            expect_cq_event                                          | only a completion that comes after arm_cq gives
            sleep: 2ms, arm_cq, expect_cq_event                      | only a completion that comes after arm_cq gives
            sleep: 2ms, arm_cq, expect_cq_event: {unless_polled: true} | stuck
            arm_cq, expect_cq_event, expect_cq_event                 | stuck
            arm_cq: {solicited: true}, expect_cq_event               | stuck
            arm_cq: send_cq, expect_cq_event: send_cq                | the channel of send_cq
            arm_cq, expect_cq_event: {within: 1us}                   | within 1us, but nothing came
            poll_cq: {found: 1}                                      | but got found: 0
            sleep: 2ms, poll_cq: {found: 0}                          | but got found: 1
            sleep: 2ms, poll_cq, expect_quiet: 1ms                   | still unread: completion RECV
            expect_recv_wc: {invalidated: true}                      | got invalidated: false
            expect_recv_wc: {invalidated: 0x99}                      | got invalidated: false
            expect_recv_wc: {vendor_err: 1}                          | got vendor_err: 0
            expect_recv_wc: {data: hello, times: 2}                  | 5 bytes
            expect_qp: {timeout: 14}                                 | but it has timeout: 17
            send: {size: 1, gid_index: 0}                            | give gid_index to pair
            send: {size: 1, to: 239.1.1.1}                           | EINVAL
            expect_async: PORT_ERR                                   | stuck
            inject: {link_down: {host: a, at: 2ms, for: 1ms}}, expect_async              | stuck
            inject: {link_down: {host: a, at: 2ms, for: 1ms}}, expect_async: PORT_ACTIVE | got event: PORT_ERR
            """)
    void whatIsNotSoFails(String steps, String message) throws IOException {
        assertRun(1, message, "roce", """
                hosts:
                  a: {steps: [create_cq: own, create_qp: {recv_cq: own}, recv, accept, %s]}
                  b: {steps: [connect: a, sleep: 1ms, send: {data: hello}]}""".formatted(steps));
    }

    @Test
    void anotherKeyThanTheOneInvalidatedFails() throws IOException {
        assertRun(1, "invalidated: two}, but got invalidated: 0x", "ib", """
                hosts:
                  a: {steps: [reg_mr: {name: one, size: 8, access: [local_write, remote_write], fast_reg: true},
                    reg_mr: {name: two, size: 8}, recv, accept, expect_recv_wc: {invalidated: two}]}
                  b: {steps: [connect: a, send: {size: 8, invalidate: a.one}]}""");
    }

    @Test
    void anAcceptOfAUdQpCannotExpectAnEvent() throws IOException {
        assertRun(1, "no event follows the accept of a UD QP", "roce", """
                hosts:
                  a: {steps: [create_qp: {type: ud}, accept: {expect: REJECTED}]}
                  b: {steps: [create_qp: {type: ud}, connect: a]}""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                  | sleep: 1ms      | the steps of after_reboot never ran
            crash: {host: a, at: 1ms}           | sleep: 1ms      | the steps of after_reboot never ran
            crash: {host: a, at: 1ms, for: 1ms} | expect_recv_wc  | stuck
            crash: {host: a, at: 1ms, for: 1ms} | dereg_mr: old   | waits for the region a.old to be made
            """)
    void theStepsAfterARebootMustRunAndStartFromNothing(String fault, String steps, String message) throws IOException {
        assertRun(1, message, "roce", """
                faults: [%s]
                hosts: {a: {steps: [reg_mr: {name: old, size: 8}], after_reboot: [%s]}}""".formatted(fault, steps));
    }

    @Test
    void thoseThatAnExpectedInvariantForestallsAreCounted() throws IOException {
        assertRun(0, "1 expectation never ran", "iwarp", """
                hosts: {a: {profile: cxgb3-t3b, after_reboot: [expect_recv_wc],
                  steps: [add_neighbour: 10.0.0.99, connect: {to: 10.0.0.99, wait: false}]}}
                expect: {invariant: connect_answered}""");
    }

    @Test
    void exploringFindsALostWakeUpAndNoneOnceItIsMended() throws IOException {
        Invocation lost = explore(Fixtures.ROOT.resolve("scenarios/races/lost-wake-up.yaml"));
        Invocation mended = explore(Fixtures.example("wait-on-a-channel"));

        assertThat(lost.json().at("/failures/0/message").asText()).contains("after arm_cq");
        assertThat(mended.status()).as(mended.out()).isZero();
    }

    private Invocation explore(Path file) {
        return Invocation.of("explore", file, "--transport", "roce", "--runs", 200, "--out", folder, "--json");
    }

    private void assertRun(int status, String message, String transport, String rest) throws IOException {
        Path file = Files.writeString(folder.resolve("case.yaml"), "qpsim: 1\ntransport: " + transport + "\n" + rest);
        Invocation run = Invocation.of("run", file);

        // A failure quotes its line of the file, in which the words of the message may stand too.
        assertThat((run.out() + run.err()).replaceAll("(?m)^ *\\d+ \\|.*$", "")).contains(message);
        assertThat(run.status()).as(run.out() + run.err()).isEqualTo(status);
    }
}
