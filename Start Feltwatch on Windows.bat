@echo off
rem Finds a Python that will do, and starts Feltwatch with it.
setlocal DisableDelayedExpansion
title Feltwatch
set "run=%~dp0run.py"
if not exist "%run%" goto in_a_zip

rem Each Python is asked, since Windows has a python.exe that only points to its Store. Asking must install nothing.
set "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"
set "python=py.exe"
set "version=-3.13"
call :check
if "%errorlevel%"=="0" goto found
set "version=-3.12"
call :check
if "%errorlevel%"=="0" goto found
set "version=-3.11"
call :check
if "%errorlevel%"=="0" goto found
set "version=-3.14"
call :check
if "%errorlevel%"=="0" goto found

set "version="
set "python=python.exe"
call :check
if "%errorlevel%"=="0" goto found
rem Python's installer leaves the PATH alone unless a box is ticked, so its usual folder is tried too.
set "python=%LOCALAPPDATA%\Programs\Python\Python313\python.exe"
call :check
if "%errorlevel%"=="0" goto found
goto no_python

:check
"%python%" %version% "%run%" check-python >nul 2>nul
exit /b %errorlevel%

:found
"%python%" %version% "%run%" %*
if "%errorlevel%"=="0" exit /b 0
goto stop

:in_a_zip
echo Feltwatch is still inside its zip file, or this file has been moved out of its folder.
echo Right-click the zip, choose Extract All, and start Feltwatch in the folder that this makes.

:stop
echo.
echo Press any key to close this window.
pause >nul
exit /b 1

:no_python
set "installer=https://www.python.org/ftp/python/3.13.9/python-3.13.9-amd64.exe"
echo Feltwatch needs Python, which is free, and this computer has none that it can use.
echo.
echo   1. Download Python 3.13 from %installer%
echo   2. Open that file, and choose Install Now.
echo   3. Start Feltwatch again.
echo.
set "answer="
set /p "answer=Type Y and press Enter to download it in your browser now, or close this window: "
if /i "%answer%"=="Y" start "" "%installer%"
exit /b 1
