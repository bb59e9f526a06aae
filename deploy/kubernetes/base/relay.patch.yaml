# What every relay Service has.
apiVersion: v1
kind: Service
metadata: {name: any}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  # A replica that is stopping is not ready, but its relays still run.
  publishNotReadyAddresses: true
  # A Service takes no range. Each port carries one relayed join; match REJOIN_RELAY_PORTS and the network policy.
  ports:
    - {name: r0, port: 24000, protocol: UDP}
    - {name: r1, port: 24001, protocol: UDP}
    - {name: r2, port: 24002, protocol: UDP}
    - {name: r3, port: 24003, protocol: UDP}
    - {name: r4, port: 24004, protocol: UDP}
    - {name: r5, port: 24005, protocol: UDP}
    - {name: r6, port: 24006, protocol: UDP}
    - {name: r7, port: 24007, protocol: UDP}
    - {name: r8, port: 24008, protocol: UDP}
    - {name: r9, port: 24009, protocol: UDP}
    - {name: r10, port: 24010, protocol: UDP}
    - {name: r11, port: 24011, protocol: UDP}
    - {name: r12, port: 24012, protocol: UDP}
    - {name: r13, port: 24013, protocol: UDP}
    - {name: r14, port: 24014, protocol: UDP}
    - {name: r15, port: 24015, protocol: UDP}
    - {name: r16, port: 24016, protocol: UDP}
    - {name: r17, port: 24017, protocol: UDP}
    - {name: r18, port: 24018, protocol: UDP}
    - {name: r19, port: 24019, protocol: UDP}
    - {name: r20, port: 24020, protocol: UDP}
    - {name: r21, port: 24021, protocol: UDP}
    - {name: r22, port: 24022, protocol: UDP}
    - {name: r23, port: 24023, protocol: UDP}
    - {name: r24, port: 24024, protocol: UDP}
    - {name: r25, port: 24025, protocol: UDP}
    - {name: r26, port: 24026, protocol: UDP}
    - {name: r27, port: 24027, protocol: UDP}
    - {name: r28, port: 24028, protocol: UDP}
    - {name: r29, port: 24029, protocol: UDP}
    - {name: r30, port: 24030, protocol: UDP}
    - {name: r31, port: 24031, protocol: UDP}
