/* Programs that go wrong in every run. */
#include "link.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct link own;

static struct ibv_context *open_device(void)
{
    struct ibv_device **list = ibv_get_device_list(NULL);
    struct ibv_context *context = ibv_open_device(list[0]);

    ibv_free_device_list(list);
    return context;
}

static void crashes(const char *peer)
{
    *(volatile char *)0x1234 = 1; /* crashes */
}

static void exits_early(const char *peer)
{
    prepare(&own, peer);
    post_receive(&own, 0);
    establish(&own);
    if (!peer)
        exit(3);
    await_receive(&own);
}

static void *wait_for_an_event(void *context)
{
    struct ibv_async_event event;

    ibv_get_async_event(context, &event); /* waits for an event */
    return NULL;
}

static void waits_for_ever(const char *peer)
{
    pthread_t thread;

    pthread_create(&thread, NULL, wait_for_an_event, open_device());
    pthread_join(thread, NULL); /* joins */
}

static void polls_for_ever(const char *peer)
{
    struct ibv_cq *cq = ibv_create_cq(open_device(), 1, NULL, NULL, 0);
    struct ibv_wc wc;

    while (!ibv_poll_cq(cq, 1, &wc))
        continue;
}

static void spins_for_ever(const char *peer)
{
    static volatile bool done;

    while (!done)
        continue;
}

static void waits_behind_our_back(const char *peer)
{
    int ends[2];

    CHECK(!pipe(ends));
    (void)fgetc(fdopen(ends[0], "r"));
}

static void leaves_a_child(const char *peer)
{
    if (!fork()) {
        setsid();
        pause();
    }
}

static void passes_a_bad_pointer(const char *peer)
{
    ibv_dealloc_pd((void *)0x1234); /* bad pointer */
}

static void uses_what_it_destroyed(const char *peer)
{
    struct ibv_cq *cq = ibv_create_cq(open_device(), 1, NULL, NULL, 0);
    struct ibv_wc wc;

    ibv_destroy_cq(cq);
    ibv_poll_cq(cq, 1, &wc); /* destroyed */
}

static void registers_what_is_not_mapped(const char *peer)
{
    CHECK(ibv_reg_mr(ibv_alloc_pd(open_device()), (void *)0x1000, 64, 0)); /* unmapped */
}

static void asks_for_what_we_lack(const char *peer)
{
    struct ibv_context *context = open_device();
    struct ibv_pd *pd = ibv_alloc_pd(context);

    CHECK(!ibv_alloc_dm(context, &(struct ibv_alloc_dm_attr){.length = 64}) && errno == EOPNOTSUPP);
    CHECK(!ibv_reg_mr(pd, &own, 64, IBV_ACCESS_ON_DEMAND) && errno == EOPNOTSUPP);
    CHECK(!ibv_dealloc_pd(pd) && !ibv_close_device(context));
}

/* The argument is a real port on loopback. */
static void reaches_out(const char *port)
{
    struct sockaddr_in real = {AF_INET, htons(strtol(port, NULL, 10)), {htonl(INADDR_LOOPBACK)}, {0}};

    CHECK(connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&real, sizeof real) && errno == ECONNREFUSED);
    CHECK(syscall(SYS_socket, AF_INET, SOCK_STREAM, 0) < 0);
    CHECK(syscall(SYS_socket, AF_INET6, SOCK_DGRAM, 0) < 0);
    CHECK(!bind(socket(AF_INET, SOCK_STREAM, 0), (void *)&real, sizeof real));
}

static void is_untidy(const char *peer)
{
    struct ibv_cq *cq;
    void *unused;

    prepare(&own, peer);
    post_receive(&own, 0);
    post_receive(&own, peer ? 1 : 0);
    CHECK(!ibv_req_notify_cq(own.id->recv_cq, 0));
    establish(&own);
    if (peer) {
        post_send(&own, 2);
        own.slots[2][SLOT - 1] = 1;
        await_send(&own);
        tear_down(&own);
    } else {
        CHECK(!ibv_get_cq_event(own.id->recv_cq_channel, &cq, &unused));
        await_disconnect(&own);
    }
}

static void changes_a_receive_buffer(const char *peer)
{
    prepare(&own, peer);
    post_receive(&own, 0);
    own.slots[0][5] = peer ? 0 : 1;
    establish(&own);
    if (peer) {
        post_send(&own, 1);
        await_disconnect(&own);
    } else {
        await_receive(&own);
    }
    tear_down(&own);
}

int main(int count, char **words)
{
    static const struct test_case cases[] = {
        CASE(crashes),
        CASE(exits_early),
        CASE(waits_for_ever),
        CASE(polls_for_ever),
        CASE(spins_for_ever),
        CASE(waits_behind_our_back),
        CASE(leaves_a_child),
        CASE(passes_a_bad_pointer),
        CASE(uses_what_it_destroyed),
        CASE(registers_what_is_not_mapped),
        CASE(asks_for_what_we_lack),
        CASE(reaches_out),
        CASE(is_untidy),
        CASE(changes_a_receive_buffer),
        {0},
    };

    return run_case(cases, count, words);
}
