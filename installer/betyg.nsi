; Installs betyg for one user, with no administrator's rights. `python -m installer` gives the definitions.
;   setup.exe /S                  installs silently
;   setup.exe /NOSUGGESTIONS      switches suggestions off, also after later upgrades
;   uninstall.exe /S /ERASE       uninstalls silently, and erases the workspace too

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor ${COMPRESSOR}
Name "betyg ${VERSION}"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\betyg"

!include MUI2.nsh
!include FileFunc.nsh

!define DATA "$LOCALAPPDATA\betyg"
!define PYTHON "$INSTDIR\python\pythonw.exe"
!define START "-I -X utf8 -m betyg.launcher"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\betyg"

!define MUI_ICON betyg.ico
!define MUI_UNICON betyg.ico
!define MUI_FINISHPAGE_RUN "${PYTHON}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${START}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Swedish

LangString RUNNING ${LANG_ENGLISH} "betyg is running. Choose Quit on its page, and try again."
LangString RUNNING ${LANG_SWEDISH} "betyg är igång. Välj Avsluta på sidan och försök igen."
LangString ERASE ${LANG_ENGLISH} "Erase your pupils' texts, your grades and the backups too? This can't be undone.$\n$\nIf you answer No, they stay in ${DATA}."
LangString ERASE ${LANG_SWEDISH} "Vill du också radera elevernas texter, dina betyg och säkerhetskopiorna? Det går inte att ångra.$\n$\nSvarar du Nej ligger de kvar i ${DATA}."

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed PROGRAM
  ${Do}
    ${IfNot} ${FileExists} "${PROGRAM}"
      ${Break}
    ${EndIf}
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(RUNNING)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro IfSwitch NAME
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "/${NAME}" $1
  ${IfNot} ${Errors}
!macroend

Section
  !insertmacro WaitUntilClosed "${PYTHON}"
  !insertmacro WaitUntilClosed "$INSTDIR\python\python.exe"
  RMDir /r "$INSTDIR\python"
  SetOutPath $INSTDIR
  File /r "${FILES}\*"
  File betyg.ico

  !insertmacro IfSwitch NOSUGGESTIONS
    FileOpen $0 "$INSTDIR\school.toml" w
    FileWrite $0 "suggestions = false$\r$\n"
    FileClose $0
  ${EndIf}

  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\betyg.lnk" "${PYTHON}" "${START}" "$INSTDIR\betyg.ico"
  WriteRegStr HKCU "${LISTING}" DisplayName betyg
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\betyg.ico"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1

  ; Python compiles each module at its first import. Better here than at her first click.
  ExecWait '"${PYTHON}" -I -X utf8 -c "import betyg.launcher, betyg.web.server"'
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed "${PYTHON}"
  !insertmacro WaitUntilClosed "$INSTDIR\python\python.exe"
  !insertmacro IfSwitch ERASE
    RMDir /r "${DATA}"
  ${ElseIf} ${FileExists} "${DATA}\*"
  ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_DEFBUTTON2|MB_ICONQUESTION "$(ERASE)" /SD IDNO IDYES`
    RMDir /r "${DATA}"
  ${EndIf}
  Delete "$SMPROGRAMS\betyg.lnk"
  DeleteRegKey HKCU "${LISTING}"
  RMDir /r "$INSTDIR\python"
  Delete "$INSTDIR\betyg.ico"
  Delete "$INSTDIR\LICENSES.txt"
  Delete "$INSTDIR\school.toml"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
SectionEnd
