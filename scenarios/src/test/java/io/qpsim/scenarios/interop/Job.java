package io.qpsim.scenarios.interop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A program that runs beside the test. It is ended at its deadline, so no wait for it is endless. */
final class Job implements AutoCloseable {
    private final List<String> command;
    private final Process process;
    private final StringBuilder output = new StringBuilder();
    private final Thread reader = new Thread(this::read);
    private final long deadline;
    private boolean ended;

    Job(List<String> command, Map<String, String> environment, Duration limit) throws IOException {
        this.command = command;
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        process = builder.start();
        process.getOutputStream().close();
        deadline = System.nanoTime() + limit.toNanos();
        reader.setDaemon(true);
        reader.start();
    }

    /** Whether it prints this before it ends. */
    synchronized boolean prints(String text) throws InterruptedException {
        while (output.indexOf(text) < 0 && !ended && nanosLeft() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, nanosLeft());
        }
        return output.indexOf(text) >= 0;
    }

    /** Waits for its end. */
    boolean succeeds() throws InterruptedException {
        boolean inTime = process.waitFor(nanosLeft(), TimeUnit.NANOSECONDS);
        TimeUnit.NANOSECONDS.timedJoin(reader, nanosLeft());
        return inTime && process.exitValue() == 0;
    }

    synchronized String output() {
        return output.toString();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    @Override
    public String toString() {
        return command.get(command.size() - 1)
                + (process.isAlive() ? ", still running" : ", status " + process.exitValue()) + ":\n" + output();
    }

    private long nanosLeft() {
        return deadline - System.nanoTime();
    }

    private void read() {
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                add(line, false);
            }
            add("", true);
        } catch (IOException e) {
            add(e.toString(), true);
        }
    }

    private synchronized void add(String line, boolean last) {
        output.append(line).append('\n');
        ended = last;
        notifyAll();
    }
}
