qpsim: 1
name: Only a UD QP attaches to a group, and it cannot be destroyed until it has detached
transport: [roce, ib]
hosts:
  node:
    steps:
      - attach_mcast: {group: 239.1.1.1, errno: EINVAL}
      - create_qp: {name: ud, type: ud}
      - detach_mcast: {qp: ud, group: 239.1.1.1, errno: EINVAL}
      - attach_mcast: {qp: ud, group: 239.1.1.1}
      - destroy_qp: {name: ud, errno: EBUSY}
      - detach_mcast: {qp: ud, group: 239.1.1.1}
      - destroy_qp: ud
