/*
 * An echo over RDMA, in plain librdmacm. It knows nothing of qpsim.
 *
 *   echo          serves one client
 *   echo SERVER   sends ten messages, and checks that each comes back
 */
#include <rdma/rdma_verbs.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGES = 10, SIZE = 32 };

static struct {
    char in[SIZE], out[SIZE];
} buffers;
static struct rdma_cm_id *id;
static struct ibv_mr *region;

static void check(bool ok, const char *call)
{
    if (!ok) {
        perror(call);
        exit(EXIT_FAILURE);
    }
}

static void await(int (*get_completion)(struct rdma_cm_id *, struct ibv_wc *))
{
    struct ibv_wc wc;

    check(get_completion(id, &wc) == 1, "waiting for a completion");
    if (wc.status != IBV_WC_SUCCESS) {
        (void)fprintf(stderr, "gave up: %s\n", ibv_wc_status_str(wc.status));
        exit(EXIT_FAILURE);
    }
}

static void post_receive(void)
{
    check(!rdma_post_recv(id, NULL, buffers.in, SIZE, region), "rdma_post_recv");
}

static void send_out(void)
{
    check(!rdma_post_send(id, NULL, buffers.out, SIZE, region, IBV_SEND_SIGNALED), "rdma_post_send");
    await(rdma_get_send_comp);
}

static void serve(void)
{
    struct rdma_cm_event *disconnected;

    post_receive();
    check(!rdma_accept(id, NULL), "rdma_accept");
    for (int left = MESSAGES; left > 0; left--) {
        await(rdma_get_recv_comp);
        memcpy(buffers.out, buffers.in, SIZE);
        /* The answer invites the next message. Swap these two statements, and the test "races" fails. */
        if (left > 1)
            post_receive();
        send_out();
    }
    check(!rdma_get_cm_event(id->channel, &disconnected), "rdma_get_cm_event");
    rdma_ack_cm_event(disconnected);
}

static void call(void)
{
    check(!rdma_connect(id, NULL), "rdma_connect");
    for (int number = 0; number < MESSAGES; number++) {
        (void)snprintf(buffers.out, SIZE, "message %d", number);
        post_receive();
        send_out();
        await(rdma_get_recv_comp);
        check(!strcmp(buffers.in, buffers.out), "comparing the echo");
    }
    printf("%d messages came back\n", MESSAGES);
    rdma_disconnect(id);
}

int main(int argc, char **argv)
{
    bool is_server = argc < 2;
    struct rdma_addrinfo hints = {.ai_port_space = RDMA_PS_TCP, .ai_flags = is_server ? RAI_PASSIVE : 0}, *address;
    struct ibv_qp_init_attr qp = {.cap = {1, 1, 1, 1, 0}};
    struct rdma_cm_id *listener = NULL;

    check(!rdma_getaddrinfo(argv[1], "7471", &hints, &address), "rdma_getaddrinfo");
    check(!rdma_create_ep(is_server ? &listener : &id, address, NULL, &qp), "rdma_create_ep");
    rdma_freeaddrinfo(address);
    if (is_server)
        check(!rdma_listen(listener, 1) && !rdma_get_request(listener, &id), "waiting for a client");
    region = rdma_reg_msgs(id, &buffers, sizeof buffers);
    check(region, "rdma_reg_msgs");
    if (is_server)
        serve();
    else
        call();
    rdma_destroy_ep(id);
    rdma_dereg_mr(region);
    if (listener)
        rdma_destroy_ep(listener);
    return EXIT_SUCCESS;
}
