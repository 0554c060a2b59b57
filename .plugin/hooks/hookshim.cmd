@echo off
rem Written by gatehouse init. Does for PowerShell and cmd what the file hookshim beside it does for sh.
setlocal
set "told=%~dpn0.told"
if exist "%USERPROFILE%\.config\gatehouse" set "GATEHOUSE_LAUNCHER=%~dp0"
set "program="
for %%p in (hookshim.exe) do if exist "%%~$PATH:p" set program="%%~$PATH:p"
if defined program (
  if exist "%told%" rmdir "%told%"
  %program% --host %1
  exit /b 0
)

more >nul
set "message=gatehouse is not on PATH, so nothing is checked. Install it with go install ./cmd/... in a checkout of it, and add it to PATH."
set for_agent="additionalContext":"Tell the user once: %message%"
if exist "%told%" if not "%2"=="start" echo {}& exit /b 0
mkdir "%told%" 2>nul
if defined COPILOT_PROJECT_DIR (
  echo {"type":"progress","message":"%message%"}
  if "%2"=="start" echo {%for_agent%}
) else if "%2"=="start" (
  echo {"systemMessage":"%message%","hookSpecificOutput":{"hookEventName":"SessionStart",%for_agent%}}
) else (
  echo {"systemMessage":"%message%"}
)
exit /b 0
