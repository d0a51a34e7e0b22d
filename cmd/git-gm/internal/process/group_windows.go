package process

import (
	"context"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"gitgm/gitops/store"
)

// group is a job object. The system ends its processes when this program dies, so the lease need not outlive that.
type group struct {
	cmd    *exec.Cmd
	job    windows.Handle
	lease  string
	unlock func()
}

func startGroup(c Command, stdout, stderr *os.File) (g *group, err error) {
	g = &group{cmd: Shell(context.Background(), c.Line), lease: c.Lease}
	if g.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	// It starts suspended, so that it can start nothing before it is in the job.
	g.cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
	if err == nil {
		g.unlock, err = store.LockFile(c.Lease).Wait(context.Background(), time.Minute)
	}
	if err == nil {
		err = c.start(g.cmd, stdout, stderr)
	}
	if err == nil {
		if err = g.adopt(); err != nil {
			_, _ = g.cmd.Process.Kill(), g.cmd.Wait()
		}
	}
	if err != nil {
		g.kill()
		return nil, err
	}
	return g, nil
}

func (g *group) adopt() error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(g.cmd.Process.Pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process) //nolint:errcheck // nothing could be done about it
	if err := windows.AssignProcessToJobObject(g.job, process); err != nil {
		return err
	}
	// os/exec keeps no handle of the thread, which ResumeThread would need.
	if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func (g *group) ask() {
	_ = windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, uint32(g.cmd.Process.Pid))
}

func (g *group) kill() {
	_, _ = windows.TerminateJobObject(g.job, 1), windows.CloseHandle(g.job)
	if g.unlock != nil {
		g.unlock()
	}
	_ = os.Remove(g.lease)
}
