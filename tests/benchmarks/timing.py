import time


def least_cpu_seconds(work, *arguments, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return min(times)
